"""The melds that leave the least deadwood, which is the value of the cards left in the hand."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.melds import Meld, make_meld
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.groups import complete, groups
from p2p_rummy.rules.search.packing import Packing, Selection, tries
from p2p_rummy.rules.search.plain import plain_melds
from p2p_rummy.rules.search.work import Spent, Work

_STEPS_IN_PLAY = 40_000


@dataclass(frozen=True)
class Melding:
    """A melding lays a hand as `melds`. `deadwood` is the value of the cards that are `left`."""

    melds: tuple[Meld, ...]
    left: tuple[Card, ...]
    deadwood: int


def best_melds(cards: Iterable[Card], rules: Rules, packs: int | None = None) -> Melding:
    """Find the melds that leave the fewest points in the hand, with no regard to a contract.

    `packs` matters only to what a wild may be in a set. By default it is the two-player number.
    """
    return _best(sorted(cards), rules, packs or rules.packs[0], math.inf)


@lru_cache(maxsize=64)
def melds_in_play(hand: tuple[Card, ...], rules: Rules, packs: int) -> Melding:
    """Find the melds that leave the fewest points, in bounded time, for a screen or a bot.

    Unlike `best_melds`, this may give a huge hand a good answer that is not the best.
    """
    return _best(sorted(hand), rules, packs, _STEPS_IN_PLAY)


def _best(hand: Sequence[Card], rules: Rules, packs: int, steps: float) -> Melding:
    melds, left = plain_melds(hand, rules) or _search(hand, rules, packs, Work(steps))
    melds.sort(key=lambda meld: meld.cards[0].face)
    return Melding(tuple(melds), tuple(left), rules.worth(left))


def _search(
    hand: Sequence[Card], rules: Rules, packs: int, work: Work
) -> tuple[list[Meld], Sequence[Card]]:
    bound, best = rules.worth(hand) + 1, None
    try:
        for naturals, wilds, whole in tries(hand, rules):
            found = groups(
                Counter(naturals), len(wilds), rules, packs, whole, work if best else Work()
            )
            packing = Packing(naturals, wilds, found, rules.value)
            cost, chosen = packing.solve(work, bound)
            if chosen is not None:
                bound, best = cost, (chosen, naturals, wilds)
            if not bound:
                break
            work.spend(10 * len(hand))
    except Spent:
        best = best or (packing.guess(), naturals, wilds)
    assert best, "to lay nothing is below the first bound"
    return _lay(*best, rules, packs)


def _lay(
    chosen: Selection, naturals: list[Card], wilds: list[Card], rules: Rules, packs: int
) -> tuple[list[Meld], Sequence[Card]]:
    """Make melds of the chosen groups, with spare wilds where they fit. Return the rest too."""
    spare, melds = len(wilds) - sum(group.wilds for group in chosen), []
    naturals, wilds = naturals.copy(), wilds.copy()
    for group in chosen:
        more = min(group.room, spare)
        spare -= more
        melds.append(complete(group, more, wilds, rules, packs))
        for card in group.cards:
            naturals.remove(card)
    return joined(melds, rules, packs), sorted(naturals + wilds)


def joined(melds: Sequence[Meld], rules: Rules, packs: int) -> list[Meld]:
    """Join melds of one rank or suit wherever they make a single legal meld.

    A search finds a long meld as several short ones.
    """
    whole: list[Meld] = []
    for meld in sorted(melds, key=lambda meld: meld.cards[0].face):
        for at, earlier in enumerate(whole):
            if earlier.kind == meld.kind and earlier.likeness == meld.likeness:
                with suppress(IllegalMove):
                    whole[at] = make_meld(earlier.cards + meld.cards, rules, packs)
                    break
        else:
            whole.append(meld)
    return whole
