"""Which groups to lay so that the least is left: an exact search.

It takes the hardest card left, and either lays it in one of its groups or gives it up, under a
falling bound on the cost. Wilds only fill the gaps.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from p2p_rummy.rules.cards import JOKER, Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.groups import Group
from p2p_rummy.rules.search.work import Work

_BITS = 8  # a hand is one integer, with a counter of this width for each different card

Selection = tuple[Group, ...]


def tries(hand: Sequence[Card], rules: Rules) -> Iterator[tuple[list[Card], list[Card], bool]]:
    """Each split into naturals and wilds worth a search, and whether to try long melds whole."""
    naturals = [card for card in hand if not rules.is_wild(card)]
    wilds = sorted(filter(rules.is_wild, hand), key=rules.value, reverse=True)
    yield naturals, wilds, False
    # A long meld splits into two, unless the wilds would then be too large a share of one.
    whole = rules.wilds_in_meld in ("half", "minority") and len(wilds) > 1
    if whole:
        yield naturals, wilds, True
    # With no limit on wilds, a card does as a wild all that it does as itself, except to be a
    # meld's one natural card. That takes two more wilds a meld.
    ranked = [card for card in wilds if card != JOKER]
    for number in range(1, (len(ranked) if rules.limits_wilds else len(wilds) // 3) + 1):
        for chosen in combinations(ranked, number):
            yield [*naturals, *chosen], list((Counter(wilds) - Counter(chosen)).elements()), whole


class Packing:
    """`rooms` says how many wilds each meld on the table would take as it lies."""

    def __init__(
        self,
        naturals: Sequence[Card],
        wilds: Sequence[Card],
        groups: Iterable[Group],
        cost: Callable[[Card], int],
        rooms: Sequence[int] = (),
    ) -> None:
        self._naturals, self._wilds, self._work = naturals, len(wilds), Work()
        self._groups = sorted(groups, key=lambda group: (group.wilds, -len(group.cards)))
        faces = _hardest_first(naturals, self._groups, cost)
        index = {card: at for at, card in enumerate(faces)}
        # After the cards come the melds on the table, each of which can take one group.
        self._units = units = [1 << _BITS * at for at in range(len(faces) + len(rooms))]
        self._rooms = list(zip(units[len(faces) :], rooms, strict=True))
        self._cards = (1 << _BITS * len(faces)) - 1
        # A counter's top bit is a guard: it survives a subtraction only if the cards were there.
        self._guards = sum(units) << _BITS - 1
        self._start = sum(units[index[c]] for c in naturals if c in index) + sum(
            units[len(faces) :]
        )
        self._costs = list(map(cost, faces))
        self._hopeless = sum(cost(card) for card in naturals if card not in index)
        self._options: list[list[tuple[int, int, int, Group]]] = [[] for _ in faces]
        for group in self._groups:
            at = list(map(index.__getitem__, group.cards))
            at += [len(faces) + group.meld - 1] if group.meld else []
            packed = sum(map(units.__getitem__, at))
            self._options[min(at)].append((packed, group.wilds, group.room, group))
        # The cheapest wilds are the ones to be left with.
        costs = sorted(map(cost, wilds))
        self._wilds_left_cost = [sum(costs[:left]) for left in range(len(wilds) + 1)]
        self._known: dict[tuple[int, int, int], tuple[int, Selection | None]] = {}

    def solve(self, work: Work, bound: int) -> tuple[int, Selection | None]:
        """The least cost and its groups, or None for them if it is not below `bound`."""
        self._work, bound = work, bound - self._hopeless
        # Low bounds prune hard, so a large hand is cheapest to solve from the bottom up.
        limit, cost, chosen = 1 if len(self._costs) > 12 else bound, bound, None
        while chosen is None and 0 < limit < 3 * bound:
            cost, chosen = self._least(self._start, self._wilds, 0, min(limit, bound))
            limit *= 3
        return cost + self._hopeless, chosen

    def guess(self) -> Selection:
        """With no search: each group that is still to be had, from those that need no wild."""
        hand, wilds, chosen = Counter(self._naturals), self._wilds, list[Group]()
        for group in self._groups:
            while (
                group.wilds <= wilds
                and all(hand[card] >= group.cards.count(card) for card in group.cards)
                and not (group.meld and any(other.meld == group.meld for other in chosen))
            ):
                hand.subtract(group.cards)
                wilds -= group.wilds
                chosen.append(group)
        return tuple(chosen)

    def _least(self, hand: int, wilds: int, room: int, bound: int) -> tuple[int, Selection | None]:
        """The least cost and its groups, or (at least `bound`, None)."""
        if not hand & self._cards:
            if room < wilds:
                room += sum(more for unit, more in self._rooms if hand & unit)
            cost = self._wilds_left_cost[max(wilds - room, 0)]
            return cost, () if cost < bound else None
        key = (hand, wilds, room)
        if (known := self._known.get(key)) and (known[1] is not None or known[0] >= bound):
            return known if known[0] < bound else (known[0], None)
        first_left = ((hand & -hand).bit_length() - 1) // _BITS
        guards, best = self._guards, None
        self._work.spend(2 + len(self._options[first_left]) // 8)
        for packed, need, more_room, group in self._options[first_left]:
            if need > wilds or not bound:
                break
            if (hand | guards) - packed & guards == guards:
                left = wilds - need
                cost, rest = self._least(hand - packed, left, min(room + more_room, left), bound)
                if rest is not None:
                    bound, best = cost, (group, *rest)
        own = self._costs[first_left]
        if own < bound:
            cost, rest = self._least(hand - self._units[first_left], wilds, room, bound - own)
            if rest is not None:
                bound, best = cost + own, rest
        self._known[key] = bound, best
        return bound, best


def _hardest_first(
    hand: Sequence[Card], groups: Sequence[Group], cost: Callable[[Card], int]
) -> list[Card]:
    """Dear cards with few ways to meld make a search fail early. The weights affect only speed."""
    ease: dict[Card, int] = {}
    for group in groups:
        for card in group.cards:
            ease[card] = ease.get(card, 10) + (16, 3, 0)[min(group.wilds, 2)]
    return sorted(ease, key=lambda card: (ease[card] / hand.count(card) / (cost(card) + 6), card))
