"""The forms that one meld of a contract can take, and what a hand lacks for one."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from p2p_rummy.rules.cards import RANKS, SUITS, Card, card_at
from p2p_rummy.rules.limits import runs_clash
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT
from p2p_rummy.rules.terms import Need


class Shape(NamedTuple):
    """A shape is one form of a meld: a rank for a set, or a suit and places for a run."""

    size: int
    faces: tuple[Card, ...]  # A run takes each of these cards once, and a set takes any of them.
    places: range | None  # A set has None.
    mask: int  # The mask has the bit of each of the faces.


class PartialMeld(NamedTuple):
    """A partial meld is a shape for one meld of the contract, and the natural cards held for it."""

    shape: Shape
    cards: tuple[Card, ...]

    def laid_out(self) -> list[Card | None]:
        """Return the cards in their places, with None for each gap."""
        if not self.shape.places:
            return [*self.cards, *[None] * (self.shape.size - len(self.cards))]
        row = [face if face in self.cards else None for face in self.shape.faces]
        if row[0] and row[0] == row[-1] and self.cards.count(row[0]) == 1:
            # A run of fourteen has an ace at both ends, but only one is held. Put it at the end
            # where it does most to keep wilds apart.
            return min([*row[:-1], None], [None, *row[1:]], key=_to_part_wilds)
        return row

    def lacks(self, rules: Rules) -> int:
        """Count the natural cards that the meld still needs before wilds may fill the rest."""
        size = self.shape.size
        lacking = max(size - rules.most_wilds(size) - len(self.cards), 0)
        if self.shape.places and not rules.wilds_may_touch:
            return max(lacking, _to_part_wilds(self.laid_out()))
        return lacking

    def with_wilds(self, wilds: list[Card], rules: Rules) -> list[Card | None]:
        """Return the cards in their places, with wilds in as many gaps as the rules allow.

        The wilds that it uses are removed from the list.
        """
        row, room = self.laid_out(), rules.most_wilds(self.shape.size)
        apart, last = self.shape.places and not rules.wilds_may_touch, -2
        for at, card in enumerate(row):
            if not card and wilds and room and not (apart and at == last + 1):
                row[at], room, last = wilds.pop(), room - 1, at
        return row


def _to_part_wilds(row: Sequence[Card | None]) -> int:
    """Count the natural cards that the row needs so that no two of its gaps touch."""
    return sum(len(list(gaps)) // 2 for card, gaps in groupby(row) if not card)


def shapes(need: Need, rules: Rules) -> tuple[Shape, ...]:
    return _shapes(need, rules.spans(need.size))


@cache
def _shapes(need: Need, spans: tuple[range, ...]) -> tuple[Shape, ...]:
    def shape(faces: Sequence[Card], places: range | None) -> Shape:
        return Shape(need.size, tuple(faces), places, sum({BIT[face] for face in faces}))

    if need.kind == "set":
        return tuple(shape([Card(rank, suit) for suit in SUITS], None) for rank in RANKS)
    return tuple(shape([card_at(p, suit) for p in span], span) for suit in SUITS for span in spans)


def clash(one: Shape, other: Shape, rules: Rules) -> bool:
    """Tell whether the shapes are runs of one suit that a contract may not have together."""
    if not one.places or not other.places or one.faces[0].suit != other.faces[0].suit:
        return False
    return runs_clash(one.places, other.places, rules)
