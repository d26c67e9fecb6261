"""The melds that leave the least deadwood: an exact search.

Natural cards are grouped first, and wilds only fill the gaps. Any meld of six or more cards splits
into two, so groups that span at most five cards are enough. The search takes the hardest card left,
and either lays it in one of its groups or gives it up, under a falling bound on the deadwood.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import NamedTuple

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import ACE, HIGH_ACE, JOKER, SUITS, Card, Laid, card_at
from p2p_rummy.rules.melds import Meld, extend, make_meld, open_faces
from p2p_rummy.rules.ruleset import Rules

_BITS = 8  # a hand is one integer, with a counter of this width for each different card


@dataclass(frozen=True)
class Melding:
    """A way to lay a hand: its `melds`, the cards `left`, and their value, the `deadwood`."""

    melds: tuple[Meld, ...]
    left: tuple[Card, ...]
    deadwood: int


class _Group(NamedTuple):
    wilds: int  # that it needs
    room: int  # for further wilds
    cards: tuple[Card, ...]
    places: range | None  # None for a set


def best_melds(cards: Iterable[Card], rules: Rules, packs: int | None = None) -> Melding:
    """The melds that leave the fewest points in the hand, with no regard to a contract.

    `packs` matters only to what a wild may be in a set. By default it is the two-player number.
    """
    hand = sorted(cards)
    packs = packs or rules.packs[0]
    naturals = [card for card in hand if not rules.is_wild(card)]
    wilds = sorted(filter(rules.is_wild, hand), key=rules.value, reverse=True)
    best = _Search(naturals, wilds, rules, packs).solve()
    # A card of a wild rank does as a wild all that it does as itself, except to be a meld's one
    # natural card. That can help only where wilds are left over, and takes two more a meld.
    ranked = [card for card in wilds if card != JOKER]
    for number in range(1, len(wilds) // 3 + 1):
        for chosen in dict.fromkeys(combinations(ranked, number)):
            if not best.deadwood:
                return best
            rest = list((Counter(wilds) - Counter(chosen)).elements())
            other = _Search([*naturals, *chosen], rest, rules, packs).solve(best.deadwood)
            best = min(best, other, key=lambda melding: melding.deadwood)
    return best


def _groups(hand: Counter[Card], wilds: int, rules: Rules, packs: int) -> Iterator[_Group]:
    """Those that need no more than so many wilds."""
    largest, fewest, ends = rules.largest_set(packs), max(3 - wilds, 1), rules.places
    for _, same in groupby(sorted(hand.elements()), key=lambda card: card.rank):
        cards = list(same)
        for size in range(fewest, min(largest or 5, len(cards)) + 1):
            for chosen in dict.fromkeys(combinations(cards, size)):
                yield _Group(max(3 - size, 0), (largest or 999) - max(size, 3), chosen, None)
    longest = rules.game.longest_run
    for suit in SUITS:
        ranks = sorted(card.rank for card in hand if card.suit == suit)
        held = [place for place in ((*ranks, HIGH_ACE) if ACE in ranks else ranks) if place in ends]
        for low in held:
            near = [place for place in held if low < place < low + 5]
            for size in range(fewest - 1, len(near) + 1):
                for rest in combinations(near, size):
                    length = max(max(rest, default=low) - low + 1, 3)
                    if length - size - 1 > wilds:
                        continue
                    start = min(low, ends.stop - length)
                    chosen = tuple(card_at(place, suit) for place in (low, *rest))
                    places = range(start, start + length)
                    yield _Group(length - len(chosen), longest - length, chosen, places)


def _hardest_first(hand: Counter[Card], groups: Sequence[_Group], rules: Rules) -> list[Card]:
    """Dear cards with few ways to meld make a search fail early. The weights affect only speed."""
    ease = Counter[Card]()
    for group in groups:
        for card in group.cards:
            ease[card] += (16, 3, 0, 0)[group.wilds]
    return sorted(hand, key=lambda card: (ease[card] + 10) / hand[card] / (rules.value(card) + 6))


class _Search:
    def __init__(self, naturals: Sequence[Card], wilds: Sequence[Card], rules: Rules, packs: int):
        self.rules, self.packs, self.wilds = rules, packs, wilds
        self.hand = Counter(naturals)
        groups = list(_groups(self.hand, len(wilds), rules, packs))
        faces = _hardest_first(self.hand, groups, rules)
        index = {card: at for at, card in enumerate(faces)}
        self.units = [1 << _BITS * at for at in range(len(faces))]
        # A counter's top bit is a guard: it survives a subtraction only if the cards were there.
        self.guards = sum(self.units) << _BITS - 1
        self.start = sum(self.units[index[card]] for card in naturals)
        self.values = [rules.value(card) for card in faces]
        self.options: list[list[tuple[int, int, int, _Group]]] = [[] for _ in faces]
        for group in sorted(groups, key=lambda group: (group.wilds, -len(group.cards))):
            packed = sum(self.units[index[card]] for card in group.cards)
            first = min(index[card] for card in group.cards)
            self.options[first].append((packed, group.wilds, group.room, group))
        # The cheapest wilds are the ones to be left with.
        values = [rules.value(card) for card in reversed(wilds)]
        self.wilds_left_cost = [sum(values[:left]) for left in range(len(wilds) + 1)]
        self.known: dict[tuple[int, int, int], tuple[int, tuple[_Group, ...] | None]] = {}

    def solve(self, bound: int | None = None) -> Melding:
        """The best melding, if its deadwood is below `bound`. Else one with no melds."""
        hand = self.hand + Counter(self.wilds)
        bound = bound or sum(map(self.rules.value, hand.elements())) + 1
        # Low bounds prune hard, so a large hand is cheapest to solve from the bottom up.
        limit, groups = 1 if len(self.values) > 12 else bound, None
        while groups is None and limit < 3 * bound:
            _, groups = self._least(self.start, len(self.wilds), 0, min(limit, bound))
            limit *= 3
        melds = self._lay(groups or ())
        left = sorted((hand - Counter(laid.card for m in melds for laid in m.cards)).elements())
        return Melding(melds, tuple(left), sum(map(self.rules.value, left)))

    def _least(
        self, hand: int, wilds: int, room: int, bound: int
    ) -> tuple[int, tuple[_Group, ...] | None]:
        """The least deadwood and its groups, or (at least `bound`, None)."""
        if not hand:
            cost = self.wilds_left_cost[wilds - room]
            return cost, () if cost < bound else None
        key = (hand, wilds, room)
        if (known := self.known.get(key)) and (known[1] is not None or known[0] >= bound):
            return known if known[0] < bound else (known[0], None)
        first_left = ((hand & -hand).bit_length() - 1) // _BITS
        guards, best = self.guards, None
        for packed, need, more_room, group in self.options[first_left]:
            if need > wilds or not bound:
                break
            if (hand | guards) - packed & guards == guards:
                left = wilds - need
                cost, rest = self._least(hand - packed, left, min(room + more_room, left), bound)
                if rest is not None:
                    bound, best = cost, (group, *rest)
        value = self.values[first_left]
        if value < bound:
            cost, rest = self._least(hand - self.units[first_left], wilds, room, bound - value)
            if rest is not None:
                bound, best = cost + value, rest
        self.known[key] = bound, best
        return bound, best

    def _lay(self, groups: Sequence[_Group]) -> tuple[Meld, ...]:
        rules, packs, wilds = self.rules, self.packs, list(self.wilds)
        melds = [
            fill(group.cards, group.places or len(group.cards) + group.wilds, wilds, rules, packs)
            for group in groups
        ]
        for at, meld in enumerate(melds):
            while wilds and (faces := open_faces(meld, rules, packs)):
                meld = melds[at] = extend(meld, [Laid(wilds.pop(0), faces[-1])], rules, packs)
        return _joined(melds, rules, packs)


def fill(
    naturals: Sequence[Card], shape: range | int, wilds: list[Card], rules: Rules, packs: int
) -> Meld:
    """A run over the places `shape`, or a set of that size. Wilds are taken from the list."""
    first = naturals[0]
    if isinstance(shape, range):
        faces = Counter(card_at(place, first.suit) for place in shape) - Counter(naturals)
        gaps = list(faces.elements())
    else:
        suits = sorted(SUITS, key=lambda suit: Card(first.rank, suit) in naturals)
        gaps = [Card(first.rank, suits[n % 4]) for n in range(shape - len(naturals))]
    laid = [Laid(card, card) for card in naturals] + [Laid(wilds.pop(0), face) for face in gaps]
    return make_meld(laid, rules, packs)


def _joined(melds: Sequence[Meld], rules: Rules, packs: int) -> tuple[Meld, ...]:
    """Put together again what the search laid in pieces."""
    whole: list[Meld] = []
    for meld in sorted(melds, key=lambda meld: meld.cards[0].face):
        for at, earlier in enumerate(whole):
            try:
                whole[at] = extend(earlier, meld.cards, rules, packs)
                break
            except IllegalMove:
                continue
        else:
            whole.append(meld)
    return tuple(whole)
