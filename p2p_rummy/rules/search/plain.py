"""A quick way to the best melds of a *plain* hand, which has no wild and no card twice.

Such a hand fits in one mask (see bits.py). Once its sets are chosen, every other card that lies in
a run is laid. So only the sets that share a card with a run leave any choice to try.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product

from p2p_rummy.rules.cards import KING, Card, Laid
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search import bits
from p2p_rummy.rules.search.bits import BIT, CARD, EACH_SUIT, ONE_SUIT, each_bit, fold


def plain_melds(hand: Sequence[Card], rules: Rules) -> tuple[list[Meld], Sequence[Card]] | None:
    """Return the best melds and the cards left, or None if the general search is needed.

    It is needed if the hand is not plain, if runs may go round the corner, or if one ace could go
    at either end of its suit.
    """
    lines, held = bits.lines_of(rules), sum(map(BIT.__getitem__, hand))
    if held.bit_count() != len(hand) or held & lines.wilds or rules.turns_corner:
        return None
    runs, thrice = lines.runs(held), _ranks_held_thrice(held)
    if not runs and not thrice:
        return [], hand
    if runs & runs >> KING & bits.ACES:  # One ace lies in a run at both ends of its suit.
        return None
    sets = [held & rank * EACH_SUIT for rank in each_bit(thrice)]
    if (in_runs := fold(runs)) & thrice * EACH_SUIT:

        def points(sets: Sequence[int]) -> int:
            laid = sum(sets) | fold(lines.runs(held - sum(sets)))
            return sum(rules.value(CARD[bit]) for bit in each_bit(laid))

        best = max(product(*(_ways(alike, in_runs) for alike in sets)), key=points)
        sets = [alike for alike in best if alike]
        runs = lines.runs(held - sum(sets))
    laid = sum(sets) | fold(runs)
    melds = [*map(_set, sets), *map(_run, bits.each_run(runs))]
    return melds, [card for card in hand if not BIT[card] & laid]


def _ranks_held_thrice(held: int) -> int:
    clubs, diamonds, hearts, spades = held, held >> 16, held >> 32, held >> 48
    return (clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)) & ONE_SUIT


def _ways(alike: int, in_runs: int) -> list[int]:
    """List the sets worth trying from the cards `alike`, which have one rank, as masks.

    They are all the cards, all but one that a run could use, or none of them.
    """
    lending = each_bit(alike & in_runs) if alike.bit_count() > 3 else ()
    return [alike, *(alike ^ bit for bit in lending), 0] if alike & in_runs else [alike]


@cache
def _set(mask: int) -> Meld:
    return Meld("set", _laid(mask))


@cache
def _run(line: int) -> Meld:
    return Meld("run", _laid(line))


def _laid(line: int) -> tuple[Laid, ...]:
    return tuple(Laid(CARD[bit], CARD[bit]) for bit in map(fold, each_bit(line)))
