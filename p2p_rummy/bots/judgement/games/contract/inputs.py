"""The inputs that say how near a hand is to its contract.

An *out* is a card that would help and may still come, and each number of outs is given as the
chance of drawing one. The caps and factors only bring each input to a size of about 0 to 1.
Cards are held as bits, in the masks, lines and stacks that `laying/stacks.py` explains.
"""

import math
from typing import NamedTuple

from p2p_rummy.bots.judgement.games.contract.plans import Prospect
from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.stacks import FIRST_COPIES, by_rank
from p2p_rummy.rules.cards import SUITS
from p2p_rummy.rules.search.bits import fold


class GoingDown(NamedTuple):
    """The plans for the contract, summed up. `Prospect` explains the chances and the breadth."""

    missing: float
    none_missing: float
    one_missing: float
    two_missing: float
    total_chance: float
    outs: float
    breadth: float
    best_chance: float
    uncontested_outs: float  # Outs that nobody else is thought to want.
    outs_to_lay_off: float  # Cards to come that could be laid off on the planned melds.


def going_down(prospect: Prospect, guesses: Guesses) -> GoingDown:
    cards_to_come = guesses.cards_to_come
    return GoingDown(
        missing=min(prospect.missing, 8) / 3,
        none_missing=prospect.missing == 0,
        one_missing=prospect.missing == 1,
        two_missing=prospect.missing == 2,
        total_chance=math.log(min(max(prospect.total, 1e-5), 2.0)) / 3,
        outs=min(4 * (guesses.outs(prospect.wanted) + guesses.wilds_out) / cards_to_come, 2.0),
        breadth=math.log(max(prospect.breadth, 0.01)) / 2,
        best_chance=math.log(max(prospect.best, 1e-5)) / 3,
        uncontested_outs=min(
            4 * guesses.outs(prospect.wanted & ~guesses.wanted) / cards_to_come, 2.0
        ),
        outs_to_lay_off=min(4 * guesses.outs(prospect.lay_offs.faces) / cards_to_come, 3.0),
    )


class Beginnings(NamedTuple):
    """The pairs and neighbours of the whole hand, whichever of them a plan uses."""

    pairs: float
    neighbours: float
    gapped_neighbours: float
    outs_for_a_set: float
    outs_for_a_run: float


def beginnings(stack: int, guesses: Guesses) -> Beginnings:
    line, (_, twice, thrice, _) = (
        guesses.lines.of(stack & FIRST_COPIES),
        by_rank(stack & guesses.set_copies),
    )
    completing = fold(guesses.lines.completing(line)) & ~stack
    return Beginnings(
        pairs=min(twice.bit_count() / len(SUITS), 9) / 3,
        neighbours=min((line & line >> 1).bit_count(), 12) / 4,
        gapped_neighbours=min((line & line >> 2).bit_count(), 12) / 4,
        outs_for_a_set=min(2 * guesses.outs(twice & ~thrice) / guesses.cards_to_come, 2.0),
        outs_for_a_run=min(4 * guesses.outs(completing) / guesses.cards_to_come, 2.0),
    )
