"""An exact search for the groups to lay, so that the cards left over cost the least.

The search takes the hardest card that is left, and either lays it in one of its groups or gives it
up and pays its cost. The cheapest answer so far is a *bound*, and any branch that can't beat it is
dropped. Wilds are only counted: they fill the gaps of the chosen groups, and then any room that is
left.

For speed, a hand is packed into one integer, with a counter for each different card and the hardest
card lowest. A group is packed in the same way, so one subtraction takes it out of the hand. The top
bit of each counter is a *guard*, which is set before the subtraction. If the hand has too few of a
card, that counter borrows from its guard and so clears it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from p2p_rummy.rules.cards import JOKER, Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.groups import Group
from p2p_rummy.rules.search.work import Work

_BITS = 8  # Each counter of a packed hand has this many bits.

Selection = tuple[Group, ...]


def tries(hand: Sequence[Card], rules: Rules) -> Iterator[tuple[list[Card], list[Card], bool]]:
    """Yield each split of the hand into natural cards and wilds that is worth a search.

    A card of a wild rank may be on either side. The third item says whether the search must try
    long melds whole, and not only as several short ones.
    """
    naturals = [card for card in hand if not rules.is_wild(card)]
    wilds = sorted(filter(rules.is_wild, hand), key=rules.value, reverse=True)
    yield naturals, wilds, False
    # A long meld can be laid as two, unless the wilds would then be too large a share of one.
    whole = rules.wilds_in_meld in ("half", "minority") and len(wilds) > 1
    if whole:
        yield naturals, wilds, True
    # With no limit on wilds, a card of a wild rank gains from being natural only as the one natural
    # card that a meld must have. Such a meld takes two more wilds, so at most a third of the wilds
    # need be tried as natural cards.
    ranked = [card for card in wilds if card != JOKER]
    for number in range(1, (len(ranked) if rules.limits_wilds else len(wilds) // 3) + 1):
        for chosen in combinations(ranked, number):
            yield [*naturals, *chosen], list((Counter(wilds) - Counter(chosen)).elements()), whole


class Packing:
    """A packing searches for the best choice of groups for one split into naturals and wilds.

    `cost` gives the price of being left with a card. `rooms` says how many wilds each meld on the
    table would take as it lies.
    """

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
        # After the cards, each meld on the table has a counter of 1, as it can take one group.
        self._units = units = [1 << _BITS * at for at in range(len(faces) + len(rooms))]
        self._rooms = list(zip(units[len(faces) :], rooms, strict=True))
        self._cards = (1 << _BITS * len(faces)) - 1
        # A counter's top bit is a guard: it survives a subtraction only if the cards were there.
        self._guards = sum(units) << _BITS - 1
        self._start = sum(units[index[c]] for c in naturals if c in index) + sum(
            units[len(faces) :]
        )
        self._costs = list(map(cost, faces))
        # The cards that are in no group are left over whatever is chosen.
        self._hopeless = sum(cost(card) for card in naturals if card not in index)
        # Each group is listed under its hardest card, as (packed, wilds needed, room, group).
        self._options: list[list[tuple[int, int, int, Group]]] = [[] for _ in faces]
        for group in self._groups:
            at = list(map(index.__getitem__, group.cards))
            at += [len(faces) + group.meld - 1] if group.meld else []
            packed = sum(map(units.__getitem__, at))
            self._options[min(at)].append((packed, group.wilds, group.room, group))
        # If some wilds can't be laid, the cheapest are the ones to keep.
        costs = sorted(map(cost, wilds))
        self._wilds_left_cost = [sum(costs[:left]) for left in range(len(wilds) + 1)]
        self._known: dict[tuple[int, int, int], tuple[int, Selection | None]] = {}

    def solve(self, work: Work, bound: int) -> tuple[int, Selection | None]:
        """Return the least cost, and the groups that give it.

        If no cost is below `bound`, None stands in place of the groups.
        """
        self._work, bound = work, bound - self._hopeless
        # A low bound prunes the most, so for a large hand start low and raise it until it is met.
        limit, cost, chosen = 1 if len(self._costs) > 12 else bound, bound, None
        while chosen is None and 0 < limit < 3 * bound:
            cost, chosen = self._least(self._start, self._wilds, 0, min(limit, bound))
            limit *= 3
        return cost + self._hopeless, chosen

    def guess(self) -> Selection:
        """Choose groups with no search: take each that still fits, fewest wilds first."""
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
        """Return the least cost of a packed hand, and the groups that give it.

        `wilds` are still unused, and the groups chosen so far have `room` for that many spare ones.
        If no cost is below `bound`, return a cost of at least `bound`, and None.
        """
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
    """Sort the cards that are in any group, with costly ones that have few ways to meld first.

    Trying those first makes a bad branch fail early. The weights affect only the speed.
    """
    ease: dict[Card, int] = {}
    for group in groups:
        for card in group.cards:
            ease[card] = ease.get(card, 10) + (16, 3, 0)[min(group.wilds, 2)]
    return sorted(ease, key=lambda card: (ease[card] / hand.count(card) / (cost(card) + 6), card))
