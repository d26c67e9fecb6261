"""The person's cards as they lie on screen, in an order that changes only when they ask.

The log says which cards the person holds. This module adds their order, the cursor, and which of
them are *picked* for the next move. Each card has a `Place`, and places are compared by identity,
so that two identical cards from different packs can be told apart.

A card that is laid in a staged move (see `turn.py`) is no longer shown, but it keeps its place
until the log has the move. An undo therefore puts it back where it was.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.view import View

_SUIT_ORDER = "CDSH"  # Black and red suits alternate.


@dataclass(eq=False)
class Place:
    card: Card
    new: bool = False
    picked: bool = False


class Hand:
    def __init__(self, has_cursor: bool = True) -> None:
        self.has_cursor = has_cursor
        self._places: list[Place] = []  # Unlike `shown`, this includes the cards that are staged.
        self.shown: list[Place] = []
        self.cursor = 0
        self.sorted_by = ""
        self.is_arranged = False  # The person has moved a card since the hand was last sorted.

    @property
    def cards(self) -> list[Card]:
        return [place.card for place in self.shown]

    @property
    def picked(self) -> list[Card]:
        return [place.card for place in self.shown if place.picked]

    @property
    def meant(self) -> list[Card]:
        """The cards that a move would use: those picked, or else the one under the cursor."""
        return self.picked or self.cards[self.cursor : self.cursor + self.has_cursor]

    def deal(self, cards: Sequence[Card]) -> None:
        self._places = [Place(card) for card in cards]
        self.shown, self.cursor = list(self._places), 0

    def follow(self, held: Sequence[Card], left: Sequence[Card]) -> None:
        """Bring the places up to date, adding new cards at the right and keeping the order.

        `held` is the hand as the log has it, and `left` is the hand after the staged moves.
        """
        dealt = bool(self._places)
        under = self.shown[self.cursor : self.cursor + 1]
        # Of two identical cards, the one that the person pointed at is the one that goes.
        going = sorted(self._places, key=lambda p: (p in self.shown, not p.picked, p not in under))
        wanted = Counter(held) | Counter(left)
        self._places = _without(self._places, going, wanted)
        arrived = (wanted - Counter(place.card for place in self._places)).elements()
        self._places += [Place(card, new=dealt) for card in arrived]
        before, self.shown = self.shown, _without(self._places, going, Counter(left))
        if self.shown != before:
            fresh = [at for at, place in enumerate(self.shown) if place not in before]
            self.cursor = (
                fresh[-1] if fresh and dealt else min(self.cursor, max(len(self.shown) - 1, 0))
            )
            self.unpick()

    def point(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.shown)

    def pick(self, index: int) -> None:
        """Move the cursor to a card and pick it, or unpick it if it is picked already."""
        self.cursor = index
        self.shown[index].picked = not self.shown[index].picked

    def choose(self, cards: Sequence[Card]) -> None:
        """Select these cards: a single one with the cursor alone, and several by picking them."""
        self.unpick()
        for card in cards:
            free = (n for n, p in enumerate(self.shown) if p.card == card and not p.picked)
            self.cursor = next(free)
            self.shown[self.cursor].picked = len(cards) > 1 or not self.has_cursor

    def pick_only(self, indexes: Collection[int]) -> None:
        for index, place in enumerate(self.shown):
            place.picked = index in indexes

    def unpick(self) -> None:
        for place in self._places:
            place.picked = False

    def end_turn(self) -> None:
        for place in self._places:
            place.new = False

    def sort(self, by: str, rules: Rules) -> None:
        def key(place: Place) -> tuple[int, ...]:
            card = place.card
            rank = 14 if card.rank == 1 and rules.aces == "high" else card.rank
            suit = _SUIT_ORDER.find(card.suit)
            return rules.is_wild(card), *((rank, suit) if by == "rank" else (suit, rank))

        under = self.shown[self.cursor : self.cursor + 1]
        self.is_arranged = False
        self._places.sort(key=key)
        self.shown.sort(key=key)
        self.cursor, self.sorted_by = self.shown.index(under[0]) if under else 0, by

    def sort_again(self, rules: Rules) -> None:
        """Sort the same way as last time, or the other way if that would move no card."""
        before = list(self.shown)
        self.sort(self.sorted_by, rules)
        if self.shown == before:
            self.sort("rank" if self.sorted_by == "suit" else "suit", rules)

    def sort_as_preferred(self, by: str, view: View) -> None:
        if by == "auto":
            by = "rank" if view.collects_sets else "suit"
        self.sort(by, view.position.rules)
        self.cursor = 0

    def move(self, source: int, target: int) -> None:
        if 0 <= source < len(self.shown):
            target = max(0, min(target, len(self.shown) - 1))
            self.shown.insert(target, self.shown.pop(source))
            shown = iter(self.shown)
            self._places = [next(shown) if p in self.shown else p for p in self._places]
            self.cursor, self.is_arranged = target, True


def _without(places: list[Place], going: list[Place], wanted: Counter[Card]) -> list[Place]:
    """Return `places` without the cards that exceed `wanted`, removed in the order of `going`."""
    extra = Counter(place.card for place in places) - wanted
    kept = list(places)
    for place in going:
        if extra[place.card] > 0 and place in kept:
            extra[place.card] -= 1
            kept.remove(place)
    return kept
