"""A hand as a card player would fan it: melds first, then what may become one, then the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from p2p_rummy.bots import tactics
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.view import View

_SUIT_ORDER = "CDSH"  # Black and red suits alternate.


def sort_key(card: Card, by: str, rules: Rules) -> tuple[int, ...]:
    rank, suit = _height(card, rules), _SUIT_ORDER.find(card.suit)
    return rules.is_wild(card), *((rank, suit) if by == "rank" else (suit, rank))


def grouped(view: View) -> list[list[Card]]:
    """Return every card of the hand in a group. The last group has those that go with nothing."""
    rules, plan = view.position.rules, tactics.progress(view, view.hand)
    if plan and not plan.melds:
        wilds = spare_wilds(view)
        parts = [part.with_wilds(wilds, rules) for part in plan.parts]
        groups = [cards for part in parts if len(cards := list(filter(None, part))) > 1]
    else:
        melds = plan.melds if plan else tactics.melding(view, view.hand).melds
        groups = [[laid.card for laid in meld.cards] for meld in melds]
    groups = [_tidied(group, rules) for group in groups]
    by = "suit" if plan and not view.collects_sets else "rank"
    rest = sorted(_without(view.hand, groups), key=lambda card: sort_key(card, by, rules))
    if not plan and rules.further_melds:
        pairs = sorted(_near_melds(rest, rules), key=lambda pair: _height(pair[0], rules))
        groups, rest = groups + pairs, _without(rest, pairs)
    return [*groups, rest] if rest else groups


def spare_wilds(view: View) -> list[Card]:
    """Return the wilds that are free to fill the gaps in the contract."""
    plan = tactics.progress(view, view.hand)
    unplanned = _without(sorted(view.hand), [part.cards for part in plan.parts] if plan else [])
    return list(filter(view.position.rules.is_wild, unplanned))


def _height(card: Card, rules: Rules) -> int:
    return 14 if card.rank == 1 and rules.aces == "high" else card.rank


def _tidied(group: list[Card], rules: Rules) -> list[Card]:
    """Alternate the colours of a set. A run is in order already."""
    is_a_set = len({card.rank for card in group if not rules.is_wild(card)}) == 1
    return sorted(group, key=lambda card: sort_key(card, "suit", rules)) if is_a_set else group


def _without(cards: Sequence[Card], groups: Sequence[Sequence[Card]]) -> list[Card]:
    taken, left = Counter(card for group in groups for card in group), []
    for card in cards:
        taken[card] -= 1
        left += [card] * (taken[card] < 0)
    return left


def _near_melds(cards: Sequence[Card], rules: Rules) -> Iterator[list[Card]]:
    """Pair off the cards that one more would make a meld of, the likeliest first."""

    def distance(pair: tuple[Card, Card]) -> float:
        one, other = pair
        if one.rank == other.rank:
            return 1.5 if one != other else 9
        return abs(_height(one, rules) - _height(other, rules)) if one.suit == other.suit else 9

    free = Counter(card for card in cards if not rules.is_wild(card))
    for pair in sorted(combinations(free, 2), key=distance):
        if distance(pair) <= 2 and all(free[card] for card in pair):
            free.subtract(pair)
            yield list(pair)
