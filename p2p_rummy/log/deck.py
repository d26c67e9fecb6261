"""The physical cards of one hand: which lie face up, and what masks the others."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from p2p_rummy.crypto.group import Point, add
from p2p_rummy.crypto.masking import Masked, card_indexes, mask_openly
from p2p_rummy.rules.cards import Card


class Deck(Struct, frozen=True):
    """The deck tracks every card of one hand, face up or masked.

    A card is known by its index in `faces`, so identical cards of two packs are different points. A
    slot in the stock is masked by all the keys. One in a hand has had the others' shares taken off,
    and is masked by its holder's key alone.
    """

    base: bytes = b""  # The keys were committed on this head.
    faces: tuple[Card, ...] = ()
    keys: Mapping[int, Point] = {}
    slots: tuple[Masked, ...] = ()
    face_up: frozenset[int] = frozenset()
    shown: Mapping[int, Card] = {}  # the card in each slot that has been opened

    @property
    def joint_key(self) -> Point:
        return add(*self.keys.values())

    def face(self, point: Point) -> Card:
        return self.faces[card_indexes(len(self.faces))[point]]

    def with_pile(self, pile: Sequence[Masked]) -> tuple["Deck", range]:
        """Return the deck with new slots for these cards, and the numbers of those slots."""
        start = len(self.slots)
        return replace(self, slots=(*self.slots, *pile)), range(start, start + len(pile))

    def with_peeled(self, cards: Mapping[int, Masked]) -> "Deck":
        slots = list(self.slots)
        for slot, card in cards.items():
            slots[slot] = card
        return replace(self, slots=tuple(slots))

    def with_shown(self, points: Mapping[int, Point]) -> "Deck":
        """Return the deck with these slots opened, each to the card that its point stands for."""
        indexes = card_indexes(len(self.faces))
        return replace(
            self,
            face_up=self.face_up | {indexes[point] for point in points.values()},
            shown={**self.shown, **{slot: self.face(point) for slot, point in points.items()}},
        )

    def turned_down(self, cards: Iterable[Card]) -> tuple["Deck", list[int]]:
        """Turn face-up cards down again. Return the new deck, and the indexes of those cards.

        It never matters which copy of a card lay where, so the lowest index is taken.
        """
        face_up = sorted(self.face_up)
        for card in cards:
            face_up.remove(next(index for index in face_up if self.faces[index] == card))
        return replace(self, face_up=frozenset(face_up)), sorted(self.face_up.difference(face_up))

    def face_down(self) -> list[int]:
        return [index for index in range(len(self.faces)) if index not in self.face_up]

    def pile_of(self, indexes: Iterable[int]) -> tuple[Masked, ...]:
        key = self.joint_key
        return tuple(mask_openly(index, key) for index in indexes)
