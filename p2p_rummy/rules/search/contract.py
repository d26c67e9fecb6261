"""How close a hand is to its contract. The search is exact, except that huge hands cut it short.

It gives each meld of the contract a *shape*, which is a rank for a set, and a suit and places for a
run. Two things can then be missing. The *gaps* are the places that neither the hand's natural cards
nor its wilds fill. The *lack* is the number of natural cards that the melds still need before the
limits on wilds let wilds fill the rest. The hand is missing the larger of the two numbers, since
one new card can count towards both.

The search keeps the best answer so far as a *bound*, and drops every choice of shapes that can't
beat it. Shapes are tried from the fullest down, so that most of them are dropped.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, islice, product

from p2p_rummy.rules.cards import JOKER, Card
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT
from p2p_rummy.rules.search.groups import fill
from p2p_rummy.rules.search.shapes import PartialMeld, Shape, clash, shapes
from p2p_rummy.rules.search.work import Spent, Work
from p2p_rummy.rules.terms import Contract, Need

_STEPS = 60_000
# More than any number of cards, and so as good as infinity
_FAR = 999


@dataclass(frozen=True)
class Progress:
    """Progress says how many cards are `missing` for the contract, and which `parts` are held.

    If no card is missing, `melds` is a way to go down. Otherwise it is empty.
    """

    missing: int
    parts: tuple[PartialMeld, ...]
    melds: tuple[Meld, ...]


def contract_progress(
    cards: Iterable[Card], rules: Rules, contract: Contract, packs: int
) -> Progress:
    """Find the fewest cards that the hand lacks for the contract, and how to lay it."""
    return _progress(tuple(sorted(cards)), rules, contract, packs, _FAR)


def contract_melds(
    cards: Iterable[Card], rules: Rules, contract: Contract, packs: int
) -> tuple[Meld, ...]:
    """Return melds of these cards that make the contract, or () if there are none.

    When there are none, this is far quicker than `contract_progress`.
    """
    return _progress(tuple(sorted(cards)), rules, contract, packs, 1).melds


@lru_cache(maxsize=64)  # A hand is weighed again at every May I, and has rarely changed.
def _progress(
    hand: tuple[Card, ...], rules: Rules, contract: Contract, packs: int, bound: int
) -> Progress:
    """Search for the best way to the contract that misses fewer than `bound` cards."""
    search, spare = (
        _ContractSearch(hand, rules, bound),
        max(len(hand) - rules.cards_to_go_down(contract), 0),
    )
    with suppress(Spent):
        for needs in _sizings(contract, spare if contract.all_at_once else 0, rules, packs):
            search.run(needs)
        if not contract.all_at_once and rules.terms.longer_contract:
            # A longer meld may hold more wilds, or overlap a run that it would have followed on.
            search.bound = min(search.bound, 1)
            for extra in range(1, spare + 1):
                if search.bound:
                    for needs in _sizings(contract, extra, rules, packs):
                        search.run(needs)
    if search.missing:
        return Progress(min(search.missing, len(hand) + contract.size), search.best, ())
    used = Counter(card for part in search.best for card in part.cards)
    wilds = sorted(filter(rules.is_wild, (Counter(hand) - used).elements()), key=rules.value)[::-1]
    melds = (
        fill(p.cards, p.shape.places or p.shape.size, wilds, rules, packs) for p in search.best
    )
    return Progress(0, search.best, tuple(melds))


def _sizings(
    contract: Contract, extra: int, rules: Rules, packs: int
) -> Iterator[tuple[Need, ...]]:
    """Yield the contract's needs in every way that they can grow by `extra` cards in all."""
    limits = {"run": rules.terms.longest_run, "set": rules.largest_set(packs) or _FAR}

    def grown(needs: Sequence[Need], extra: int, most: int) -> Iterator[tuple[Need, ...]]:
        if not needs:
            yield ()
            return
        (need, *later), kind = needs, needs[0].kind
        room = sum(limits[other.kind] - other.size for other in later)
        for size in range(need.size + max(extra - room, 0), min(need.size + extra, most) + 1):
            limit = size if later and later[0].kind == kind else limits["set"]
            for rest in grown(later, extra + need.size - size, limit):
                yield (Need(kind, size), *rest)

    # Runs choose their cards first. Melds of one kind stay in falling order, so none comes twice.
    needs = sorted(contract.needs, key=lambda need: (need.kind, -need.size))
    return grown(needs, extra, limits[needs[0].kind])


class _ContractSearch:
    def __init__(self, hand: Sequence[Card], rules: Rules, bound: int) -> None:
        self.rules, self.work = rules, Work(_STEPS)
        self.unused = Counter(card for card in hand if not rules.is_wild(card))
        # The cards to be laid as themselves. Unlike `stock`, they include cards of a wild rank.
        self.held = Counter(card for card in hand if card != JOKER)
        self.naturals = self.unused.total()
        self.wilds = len(hand) - self.naturals
        self.missing, self.bound = _FAR, bound
        self.best: tuple[PartialMeld, ...] = ()
        self.ranked: dict[Need, list[tuple[int, int, Shape]]] = {}
        self.least_lack: dict[Need, int] = {}

    def run(self, needs: Sequence[Need]) -> None:
        for need in needs:
            if need not in self.ranked:
                self._rank(need)
        if self.bound == _FAR:
            self._guess(needs)
        self.work.spend(10)
        gaps = sum(need.size for need in needs) - self.wilds
        self._place(needs, (), 0, gaps, self.naturals, 0)

    def _rank(self, need: Need) -> None:
        """Sort the shapes for one need, from the one that the hand fills best.

        Each is stored as (the natural cards held for it, its lack, the shape), as if no other meld
        wanted those cards.
        """
        rules, options = self.rules, []
        held, naturals = (sum(map(BIT.__getitem__, cards)) for cards in (self.held, self.unused))
        fewest = need.size - rules.most_wilds(need.size)
        simple = need.kind == "run" and need.size < 14 and rules.wilds_may_touch
        for shape in shapes(need, rules):
            if simple or (need.kind == "set" and not shape.mask & held):
                most = (shape.mask & naturals).bit_count()
                lack = fewest - (shape.mask & held).bit_count()
                options.append((most, max(lack, 0), shape))
            else:
                lack = PartialMeld(shape, self._fit(shape, self.held)).lacks(rules)
                options.append((len(self._fit(shape, self.unused)), lack, shape))
        self.ranked[need] = sorted(options, key=lambda option: (-option[0], option[1]))
        self.least_lack[need] = min(lack for _, lack, _ in options)

    def _fit(self, shape: Shape, cards: Counter[Card]) -> tuple[Card, ...]:
        """Return as many of the cards as the shape can take as natural cards."""
        held = cards.get
        if shape.places:
            fitting = tuple(filter(held, shape.faces))
            # A run of fourteen has the same ace at both ends.
            return fitting[:-1] if shape.size == 14 and held(shape.faces[0]) == 1 else fitting
        if self.rules.set_suits != "any":
            return tuple(sorted(filter(held, shape.faces), key=lambda f: -cards[f])[: shape.size])
        return tuple(face for face in shape.faces for _ in range(held(face, 0)))[: shape.size]

    def _guess(self, needs: Sequence[Need]) -> None:
        """Find a quick first answer, in case the search is cut short.

        Each meld in turn takes as many of the remaining cards as it can.
        """
        left, parts = self.held.copy(), list[PartialMeld]()
        for need in needs:
            free = (
                PartialMeld(shape, self._fit(shape, left))
                for _, _, shape in self.ranked[need]
                if not any(clash(shape, part.shape, self.rules) for part in parts)
            )
            likely = islice(free, 2 * len(needs))
            if not (part := max(likely, key=lambda part: len(part.cards), default=None)):
                return
            left.subtract(part.cards)
            parts.append(part)
        self._consider(parts)

    def _place(
        self,
        needs: Sequence[Need],
        chosen: tuple[Shape, ...],
        first: int,
        gaps: int,
        spare: int,
        lacking: int,
    ) -> None:
        """Try each shape for the first of `needs`, after the `chosen` ones, and go on to the rest.

        `gaps` is what would be left to fill if no more natural cards were placed, `spare` counts
        the natural cards that are still free, and `lacking` is the lack of the chosen shapes. The
        search starts at index `first` of the ranking, so that equal needs don't try the same shapes
        in another order.
        """
        if not needs:
            if gaps < self.bound:
                self._share_out(chosen, max(gaps, lacking))
            return
        need, later = needs[0], needs[1:]
        twins = later.count(need)
        hope = sum(self.ranked[other][0][0] for other in later if other != need)
        lacking_later = lacking + sum(map(self.least_lack.__getitem__, later))
        for at, (most, lack, shape) in enumerate(self.ranked[need][first:], first):
            if not self.bound or gaps - min(most * (twins + 1) + hope, spare) >= self.bound:
                return
            self.work.spend(1)
            if lacking_later + lack >= self.bound or any(
                clash(shape, s, self.rules) for s in chosen
            ):
                continue
            self.work.spend(8)
            cards = self._fit(shape, self.unused)
            for card in cards:
                self.unused[card] -= 1
            gain, start = len(cards), at if twins else 0
            self._place(later, (*chosen, shape), start, gaps - gain, spare - gain, lacking + lack)
            for card in cards:
                self.unused[card] += 1

    def _share_out(self, chosen: Sequence[Shape], floor: int) -> None:
        """Try each way to share the cards among the chosen shapes that can use them.

        No way can miss fewer than `floor` cards, so stop at one that does as well as that.
        """
        self.work.spend(10 * len(chosen))
        claims = [Counter(self._claim(shape)) for shape in chosen]
        wanted = sum(claims, Counter[Card]())
        given = wanted & self.held
        naturals = sum(shape.size - self.rules.most_wilds(shape.size) for shape in chosen)
        floor = max(floor, naturals - given.total(), 0)
        if floor >= self.bound:
            return
        ways = []
        for face, copies in given.items():
            melds = [meld for meld, claim in enumerate(claims) if face in claim]
            takers = combinations_with_replacement(melds, copies)
            ways.append([w for w in takers if all(w.count(m) <= claims[m][face] for m in w)])
        for way in product(*ways):
            self.work.spend(8 * len(chosen))
            cards: list[list[Card]] = [[] for _ in chosen]
            for face, takers_of_face in zip(given, way, strict=True):
                for meld in takers_of_face:
                    cards[meld].append(face)
            self._consider(
                [PartialMeld(s, tuple(c[: s.size])) for s, c in zip(chosen, cards, strict=True)]
            )
            if floor >= self.bound:
                return

    def _claim(self, shape: Shape) -> Iterator[Card]:
        """Yield each held card that the shape could use, as often as it could use it."""
        once = shape.places or self.rules.set_suits != "any"
        for face in filter(self.held.get, shape.faces):
            yield from [face] * (1 if once else self.held[face])

    def _consider(self, parts: Sequence[PartialMeld]) -> None:
        is_wild = self.rules.is_wild
        naturals = sum(not is_wild(card) for part in parts for card in part.cards)
        gaps = sum(part.shape.size for part in parts) - naturals - self.wilds
        missing = max(gaps, sum(part.lacks(self.rules) for part in parts))
        if missing < self.bound:
            self.missing = self.bound = missing
            self.best = tuple(parts)
