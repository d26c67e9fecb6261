"""Groups: the natural cards of a hand that could be one meld, and how wilds complete them.

The searches choose among groups and only count the wilds. Which wild goes where is settled
afterwards, by `complete` and `fill`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from p2p_rummy.rules.cards import KING, SUITS, Card, Laid, card_at
from p2p_rummy.rules.melds import Meld, make_meld
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.work import Work

NO_LIMIT = 255


class Group(NamedTuple):
    """A group is some natural cards that make one meld or one lay-off, given enough wilds."""

    wilds: int  # The group needs this many wilds.
    room: int  # It has room for this many more.
    cards: tuple[Card, ...]
    places: tuple[int, ...]  # In a run, the cards lie at these places. A set has none.
    meld: int = 0  # A lay-off has the number of its meld on the table. A new meld has 0.


def groups(
    hand: Counter[Card], wilds: int, rules: Rules, packs: int, whole: bool, work: Work
) -> Iterator[Group]:
    """Yield the groups in the hand that need at most `wilds` wilds to be a new meld.

    Unless `whole` is true, leave out those that are long enough to be laid as two melds.
    """
    largest = rules.largest_set(packs) or NO_LIMIT
    cards = hand.elements() if rules.set_suits == "any" else hand
    for _, alike in groupby(sorted(cards), key=lambda card: card.rank):
        same = list(alike)
        for size in range(max(3 - wilds, 1), min(largest, len(same), 99 if whole else 5) + 1):
            need, most = max(3 - size, 0), min(_wilds_beside(size, rules), largest - size)
            if need <= most:
                for chosen in dict.fromkeys(combinations(same, size)):
                    work.spend(3)
                    yield Group(need, most - need, chosen, ())
    reach = rules.terms.longest_run if whole else 2 * rules.shortest_run - 1
    line = range(1, 2 * KING) if rules.turns_corner else rules.places
    for suit in SUITS:
        ranks = {card.rank for card in hand if card.suit == suit}
        if len(ranks) + wilds < rules.shortest_run:
            continue
        held = [place for place in line if (place - 1) % KING + 1 in ranks]
        # With no wild, a run starts only where its third card is held.
        for low in (p for p in held if p in rules.places and (wilds or p + 2 in held)):
            near = [place for place in held if low < place < low + reach]
            for places in _chains((low,), near, wilds, 1 if not rules.wilds_may_touch else wilds):
                work.spend(5)
                enough = len(places) + wilds >= rules.shortest_run
                if enough and (group := _run(places, suit, rules)) and group.wilds <= wilds:
                    yield group


def _chains(
    start: tuple[int, ...], near: Sequence[int], wilds: int, widest: int
) -> Iterator[tuple[int, ...]]:
    """Yield `start`, and each way to extend it with places from `near`.

    The gaps may take `wilds` wilds in all, and none may be wider than `widest`.
    """
    yield start
    for at, place in enumerate(near):
        gap = place - start[-1] - 1
        if gap > min(wilds, widest):
            return
        yield from _chains((*start, place), near[at + 1 :], wilds - gap, widest)


def _run(places: tuple[int, ...], suit: str, rules: Rules) -> Group | None:
    """Return the group for a run with natural cards at these places, or None if none is legal."""
    length, longest = places[-1] - places[0] + 1, rules.terms.longest_run
    ends = [places[0] - rules.places[0], rules.places[-1] - places[-1]]
    ends = [longest, longest] if rules.turns_corner else ends
    outside = sum(ends) if rules.wilds_may_touch else sum(map(bool, ends))
    need = max(length, rules.shortest_run) - len(places)
    most = min(min(length + outside, longest) - len(places), _wilds_beside(len(places), rules))
    cards = tuple(card_at(place, suit) for place in places)
    return Group(need, most - need, cards, places) if need <= most else None


@cache
def _wilds_beside(naturals: int, rules: Rules) -> int:
    """Return the most wilds that a meld with this many natural cards may hold."""
    return max(n for n in range(NO_LIMIT) if n <= rules.most_wilds(naturals + n))


def complete(group: Group, more: int, wilds: list[Card], rules: Rules, packs: int) -> Meld:
    """Make the group a meld, with the wilds that it needs and `more` besides.

    The wilds are removed from the list. In a run, those that fill no gap go to the high end first.
    """
    size = len(group.cards) + group.wilds + more
    if not group.places:
        return fill(group.cards, size, wilds, rules, packs)
    return fill(group.cards, next(spans_of(group, size, rules)), wilds, rules, packs)


def spans_of(group: Group, size: int, rules: Rules) -> Iterator[range]:
    """Yield the places that a run of this size could cover with the group, from the highest."""
    for low in range(group.places[0], group.places[-1] - size, -1):
        span = range(low, low + size)
        apart = rules.wilds_may_touch or all({*pair} & {*group.places} for pair in pairwise(span))
        if apart and rules.has_place(span[0]) and rules.has_place(span[-1]):
            yield span


def fill(
    naturals: Sequence[Card], shape: range | int, wilds: list[Card], rules: Rules, packs: int
) -> Meld:
    """Make a run over the places `shape`, or a set of that size, from natural cards and wilds.

    The wilds that it uses are removed from the list.
    """
    first, laid = naturals[0], [Laid(card, card) for card in naturals]
    if isinstance(shape, range):
        gaps = Counter(card_at(place, first.suit) for place in shape) - Counter(naturals)
        laid += [Laid(wilds.pop(0), face) for face in gaps.elements()]
    while isinstance(shape, int) and len(laid) < shape:
        wild, shown = wilds.pop(0), [item.face for item in laid]
        # Choose the suit that is shown least. Once all four are shown, avoid the wild's own card,
        # as which it would count as a second copy of a natural card.
        faces = (Card(first.rank, suit) for suit in SUITS)
        laid.append(Laid(wild, min(faces, key=lambda f: shown.count(f) * (99 if f == wild else 1))))
    return make_meld(laid, rules, packs)
