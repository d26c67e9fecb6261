"""How close a hand is to its contract: an exact search.

It gives each meld of the contract a shape, which is a rank for a set and a suit and places for a
run. The natural cards that fit the shapes are counted, wilds fill what they can, and the rest is
missing. Shapes are tried from the fullest down, so that the bound cuts most of them off.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from p2p_rummy.rules.cards import JOKER, RANKS, SUITS, Card, card_at
from p2p_rummy.rules.melds import Meld, follow_on
from p2p_rummy.rules.ruleset import Deal, Need, Rules
from p2p_rummy.rules.search.finder import fill


class Shape(NamedTuple):
    size: int
    faces: tuple[Card, ...]  # a run takes each of them once, and a set any of them
    places: range | None  # None for a set


class Part(NamedTuple):
    """One meld of the contract in the making, and the natural cards held for it."""

    shape: Shape
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Progress:
    """`melds` is a way to go down when no card is `missing`, and else is empty."""

    missing: int
    parts: tuple[Part, ...]
    melds: tuple[Meld, ...]


@cache
def shapes(need: Need, places: range) -> tuple[Shape, ...]:
    if need.kind == "set":
        return tuple(Shape(need.size, tuple(Card(r, s) for s in SUITS), None) for r in RANKS)
    spans = [range(low, low + need.size) for low in places if low + need.size <= places.stop]
    return tuple(
        Shape(need.size, tuple(card_at(place, suit) for place in span), span)
        for suit in SUITS
        for span in spans
    )


def clash(one: Shape, other: Shape) -> bool:
    if not one.places or not other.places or one.faces[0].suit != other.faces[0].suit:
        return False
    return follow_on(one.places, other.places)


def contract_progress(cards: Iterable[Card], rules: Rules, deal: Deal, packs: int) -> Progress:
    """The fewest cards that the hand lacks for the deal's contract, and how to lay it."""
    hand = sorted(cards)
    search = _Search(hand, rules)
    for needs in _sizings(deal, len(hand), rules, packs):
        search.run(needs)
    parts = search.parts()
    if search.missing:
        return Progress(search.missing, parts, ())
    used = Counter(card for part in parts for card in part.cards)
    wilds = sorted(filter(rules.is_wild, (Counter(hand) - used).elements()), key=rules.value)[::-1]
    melds = [fill(p.cards, p.shape.places or p.shape.size, wilds, rules, packs) for p in parts]
    return Progress(0, parts, tuple(melds))


def _sizings(deal: Deal, held: int, rules: Rules, packs: int) -> Iterator[list[Need]]:
    """The contract, in every way that its melds can grow to take a whole hand."""
    extra = max(held - deal.size, 0) if deal.all_at_once else 0
    limits = {"run": rules.game.longest_run, "set": rules.largest_set(packs) or held + deal.size}
    seen = set()
    for grown in combinations_with_replacement(range(len(deal.contract)), extra):
        needs = [Need(n.kind, n.size + grown.count(at)) for at, n in enumerate(deal.contract)]
        needs.sort(key=lambda need: (need.kind, -need.size))  # runs choose their cards first
        if tuple(needs) not in seen and all(need.size <= limits[need.kind] for need in needs):
            seen.add(tuple(needs))
            yield needs


class _Search:
    def __init__(self, hand: Sequence[Card], rules: Rules) -> None:
        self.rules = rules
        self.stock = Counter(card for card in hand if not rules.is_wild(card))
        self.anchors = Counter(card for card in hand if card != JOKER)
        self.naturals = self.stock.total()
        self.wilds = len(hand) - self.naturals
        self.missing = max(len(hand), 99)
        self.best: tuple[Shape, ...] = ()
        self.ranked: dict[Need, list[tuple[int, Shape]]] = {}

    def run(self, needs: Sequence[Need]) -> None:
        for need in set(needs) - set(self.ranked):
            options = [(len(self._fit(s)), s) for s in shapes(need, self.rules.places)]
            self.ranked[need] = sorted(options, key=lambda option: -option[0])
        self._place(needs, (), 0, sum(need.size for need in needs) - self.wilds, self.naturals)

    def _fit(self, shape: Shape) -> list[Card]:
        held = self.stock.get
        if shape.places:
            cards = [face for face in shape.faces if held(face)]
            # A run of fourteen has the same ace at both ends.
            return cards[:-1] if shape.size == 14 and held(shape.faces[0]) == 1 else cards
        return [face for face in shape.faces for _ in range(held(face, 0))][: shape.size]

    def _place(
        self, needs: Sequence[Need], chosen: tuple[Shape, ...], first: int, gaps: int, spare: int
    ) -> None:
        if not needs:
            if gaps < self.missing:
                missing = max(gaps, len(chosen) - len(self._anchor(chosen)))
                if missing < self.missing:
                    self.missing, self.best = missing, chosen
            return
        need, later = needs[0], needs[1:]
        twins = later.count(need)
        hope = sum(self.ranked[other][0][0] for other in later if other != need)
        for at, (most, shape) in enumerate(self.ranked[need][first:], first):
            if not self.missing or gaps - min(most * (twins + 1) + hope, spare) >= self.missing:
                return
            if any(clash(shape, other) for other in chosen):
                continue
            cards = self._fit(shape)
            for card in cards:
                self.stock[card] -= 1
            gain = len(cards)
            self._place(later, (*chosen, shape), at if twins else 0, gaps - gain, spare - gain)
            for card in cards:
                self.stock[card] += 1

    def _anchor(self, chosen: Sequence[Shape]) -> dict[int, Card]:
        """One natural card each for as many melds as can have one: a bipartite matching."""
        holders: dict[tuple[Card, int], int] = {}

        def find(meld: int, tried: set[tuple[Card, int]]) -> bool:
            for face in sorted(chosen[meld].faces, key=self.rules.is_wild):
                for copy in ((face, n) for n in range(self.anchors.get(face, 0))):
                    if copy not in tried:
                        tried.add(copy)
                        if copy not in holders or find(holders[copy], tried):
                            holders[copy] = meld
                            return True
            return False

        for meld in range(len(chosen)):
            find(meld, set())
        return {meld: card for (card, _), meld in holders.items()}

    def parts(self) -> tuple[Part, ...]:
        """Share the natural cards out among the best shapes, so that each meld keeps one."""
        slots = [
            (meld, (face,) if shape.places else shape.faces)
            for meld, shape in enumerate(self.best)
            for face in (shape.faces if shape.places else shape.faces[:1] * shape.size)
        ]
        filled: dict[int, Card] = {}
        for meld, card in self._anchor(self.best).items():
            filled[next(n for n, s in enumerate(slots) if s[0] == meld and card in s[1])] = card

        def seat(card: Card, tried: set[int]) -> bool:
            # Moving a card on never empties a slot, so each meld still has its natural card.
            fitting = [n for n, (_, faces) in enumerate(slots) if card in faces and n not in tried]
            tried.update(fitting)
            for slot in sorted(fitting, key=lambda slot: slot in filled):
                if slot not in filled or seat(filled[slot], tried):
                    filled[slot] = card
                    return True
            return False

        for card in (self.stock - Counter(filled.values())).elements():
            seat(card, set())
        return tuple(
            Part(shape, tuple(filled[n] for n in sorted(filled) if slots[n][0] == meld))
            for meld, shape in enumerate(self.best)
        )
