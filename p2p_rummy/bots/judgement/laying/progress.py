"""The inputs that say how near a hand is to going out.

An *out* is a card that would help and may still come, and each number of outs is given as the
chance of drawing one. The caps and factors only bring each input to a size of about 0 to 1.
Cards are held as bits, in the masks, lines and stacks that `stacks.py` explains.
"""

import math
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.melding import RoughMelding
from p2p_rummy.bots.judgement.laying.stacks import FIRST_COPIES, beside, by_rank
from p2p_rummy.rules.search.bits import fold


class Holding(NamedTuple):
    """The first three say what the seat has just chosen to do. With none, it has discarded."""

    drawing: float
    buying: float
    passing: float
    cards: float
    wilds: float
    has_no_meld: float  # The seat could still go out in one turn.


class GoingOut(NamedTuple):
    """The cards that can't be laid, and the outs that would let more be laid."""

    left: float  # `RoughMelding` explains this, `lonely` and `has_spare`.
    none_left: float
    one_left: float
    two_left: float
    three_left: float
    four_left: float
    lonely: float
    unused_wilds: float
    has_spare: float
    outs_for_one: float  # Those that would let one more card be laid, itself included.
    outs_for_two: float
    outs_for_three: float
    outs_for_a_pair: float
    outs_to_go_out: float


def going_out(melding: RoughMelding, guesses: Guesses) -> GoingOut:
    left, cards_to_come = melding.left.bit_count(), guesses.cards_to_come
    outs = list(map(guesses.outs, melding.outs))
    # A wild can stand for any card, so it counts as an out of the best kind that there is.
    outs[2 if melding.outs[2] else 1 if melding.outs[1] else 0] += guesses.wilds_out
    ones, twos, threes = outs
    # A meld of three that takes the last cards leaves none to discard.
    lays_all = melding.has_spare or guesses.rules.final_discard == "optional"
    # The outs with which the seat would go out, for a hand with 0, 1, 2, 3 or more cards left.
    winning = (cards_to_come, ones + twos + threes, twos + threes * lays_all, threes, 0.0)
    return GoingOut(
        left=min(left, 16) / 5,
        none_left=left == 0,
        one_left=left == 1,
        two_left=left == 2,
        three_left=left == 3,
        four_left=left == 4,
        lonely=min(melding.lonely, 12) / 4,
        unused_wilds=min(melding.wilds, 3),
        has_spare=melding.has_spare,
        outs_for_one=min(4 * ones / cards_to_come, 2.0),
        outs_for_two=min(4 * twos / cards_to_come, 2.0),
        outs_for_three=min(4 * threes / cards_to_come, 2.0),
        outs_for_a_pair=min(2 * guesses.outs(melding.pairing) / cards_to_come, 2.0),
        outs_to_go_out=math.sqrt(min(winning[min(left, 4)] / cards_to_come, 1.0)),
    )


class Leftovers(NamedTuple):
    """A closer look at the cards that can't be laid."""

    twins: float  # So many of them are a second copy of another.
    hopeless: float  # How many of them no single card to come would help to lay.
    hopeless_points: float
    cheapest: float
    outs_nobody_wants: float  # Outs for two or three that the player before may well throw.


def leftovers(melding: RoughMelding, guesses: Guesses) -> Leftovers:
    lines, left = guesses.lines, melding.left & FIRST_COPIES
    line, (_, twos, threes) = lines.of(left), melding.outs
    live = guesses.unseen_cards & (twos | threes)
    coming, below, above = lines.of(live), line << 1, line >> 1
    # A card has hope if it would make a run of three with a live out and one more card left, if a
    # live out would join it to a run on the table, or if its pair can still become a set.
    in_a_run = coming << 1 & (above | line << 2) | coming >> 1 & (below | line >> 2)
    in_a_run |= coming << 2 & below | coming >> 2 & above | beside(lines.of(twos & live))
    in_a_set = by_rank(melding.left & guesses.set_copies)[1] & by_rank(live)[0]
    hopeless = left & ~fold(in_a_run & line) & ~in_a_set
    return Leftovers(
        twins=min((melding.left & ~FIRST_COPIES).bit_count(), 4) / 2,
        hopeless=min(hopeless.bit_count(), 12) / 4,
        hopeless_points=sum(guesses.values(hopeless)) / guesses.unit / 5,
        cheapest=min(guesses.values(left), default=0) / guesses.unit,
        outs_nobody_wants=min(
            4 * guesses.outs(live & guesses.refused) / guesses.cards_to_come, 2.0
        ),
    )
