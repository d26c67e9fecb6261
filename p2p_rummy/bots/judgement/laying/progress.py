"""The inputs that say how near a hand is to its contract, and to going out."""

import math
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.cover import Cover
from p2p_rummy.bots.judgement.laying.prospects import Prospect
from p2p_rummy.bots.judgement.laying.reading import Reading
from p2p_rummy.bots.judgement.laying.stacks import FACES, beside, by_rank
from p2p_rummy.rules.cards import SUITS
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
    """These count the cards that can't be laid, and the outs that would let more be laid."""

    left: float
    none_left: float
    one_left: float
    two_left: float
    three_left: float
    four_left: float
    lonely: float
    unused_wilds: float
    has_spare: float
    outs_for_one: float
    outs_for_two: float
    outs_for_three: float
    outs_for_a_pair: float
    outs_to_go_out: float


def going_out(laid: Cover, reading: Reading) -> GoingOut:
    left, pool = laid.left.bit_count(), reading.pool
    outs = list(map(reading.outs, laid.outs))
    # A wild can stand for any card, so it counts as an out of the best kind that there is.
    outs[2 if laid.outs[2] else 1 if laid.outs[1] else 0] += reading.wilds_out
    ones, twos, threes = outs
    # A meld of three that takes the last cards leaves none to discard.
    lays_all = laid.has_spare or reading.rules.final_discard == "optional"
    # These are the outs that would go out, for a hand with 0, 1, 2, 3 or more cards left.
    winning = (pool, ones + twos + threes, twos + threes * lays_all, threes, 0.0)
    return GoingOut(
        left=min(left, 16) / 5,
        none_left=left == 0,
        one_left=left == 1,
        two_left=left == 2,
        three_left=left == 3,
        four_left=left == 4,
        lonely=min(laid.lonely, 12) / 4,
        unused_wilds=min(laid.wilds, 3),
        has_spare=laid.has_spare,
        outs_for_one=min(4 * ones / pool, 2.0),
        outs_for_two=min(4 * twos / pool, 2.0),
        outs_for_three=min(4 * threes / pool, 2.0),
        outs_for_a_pair=min(2 * reading.outs(laid.pairing) / pool, 2.0),
        outs_to_go_out=math.sqrt(min(winning[min(left, 4)] / pool, 1.0)),
    )


class GoingDown(NamedTuple):
    """These sum up the plans for the contract. `Prospect` explains their weights and breadth."""

    missing: float
    none_missing: float
    one_missing: float
    two_missing: float
    weight: float
    outs: float
    breadth: float
    best_weight: float
    uncontested_outs: float  # Nobody else is thought to want these.
    outs_to_lay_off: float  # These could be laid off on the planned melds.


def going_down(prospect: Prospect, reading: Reading) -> GoingDown:
    pool = reading.pool
    return GoingDown(
        missing=min(prospect.missing, 8) / 3,
        none_missing=prospect.missing == 0,
        one_missing=prospect.missing == 1,
        two_missing=prospect.missing == 2,
        weight=math.log(min(max(prospect.weight, 1e-5), 2.0)) / 3,
        outs=min(4 * (reading.outs(prospect.wanted) + reading.wilds_out) / pool, 2.0),
        breadth=math.log(max(prospect.breadth, 0.01)) / 2,
        best_weight=math.log(max(prospect.best, 1e-5)) / 3,
        uncontested_outs=min(4 * reading.outs(prospect.wanted & ~reading.wanted) / pool, 2.0),
        outs_to_lay_off=min(4 * reading.outs(prospect.grows.faces) / pool, 3.0),
    )


class Beginnings(NamedTuple):
    """These count the pairs and neighbours of the whole hand, whichever of them a plan uses."""

    pairs: float
    neighbours: float
    gapped_neighbours: float
    outs_for_a_set: float
    outs_for_a_run: float


def beginnings(stack: int, reading: Reading) -> Beginnings:
    line, (_, twice, thrice, _) = reading.lines.of(stack & FACES), by_rank(stack & reading.in_sets)
    completing = fold(reading.lines.completing(line)) & ~stack
    return Beginnings(
        pairs=min(twice.bit_count() / len(SUITS), 9) / 3,
        neighbours=min((line & line >> 1).bit_count(), 12) / 4,
        gapped_neighbours=min((line & line >> 2).bit_count(), 12) / 4,
        outs_for_a_set=min(2 * reading.outs(twice & ~thrice) / reading.pool, 2.0),
        outs_for_a_run=min(4 * reading.outs(completing) / reading.pool, 2.0),
    )


class Leftovers(NamedTuple):
    """These look closer at the cards that can't be laid."""

    twins: float  # So many of them are a second copy of another.
    hopeless: float  # No single card that may still come would let these be laid.
    hopeless_points: float
    cheapest: float
    outs_nobody_wants: float  # These would lay two or more, and so may be thrown to this seat.


def leftovers(laid: Cover, reading: Reading) -> Leftovers:
    lines, left = reading.lines, laid.left & FACES
    line, (_, twos, threes) = lines.of(left), laid.outs
    live = reading.unseen_faces & (twos | threes)
    coming, below, above = lines.of(live), line << 1, line >> 1
    # A card has hope if it would make a run of three with a live out and one more card left, if a
    # live out would join it to a run on the table, or if its pair can still become a set.
    in_a_run = coming << 1 & (above | line << 2) | coming >> 1 & (below | line >> 2)
    in_a_run |= coming << 2 & below | coming >> 2 & above | beside(lines.of(twos & live))
    in_a_set = by_rank(laid.left & reading.in_sets)[1] & by_rank(live)[0]
    hopeless = left & ~fold(in_a_run & line) & ~in_a_set
    return Leftovers(
        twins=min((laid.left & ~FACES).bit_count(), 4) / 2,
        hopeless=min(hopeless.bit_count(), 12) / 4,
        hopeless_points=sum(reading.values(hopeless)) / reading.unit / 5,
        cheapest=min(reading.values(left), default=0) / reading.unit,
        outs_nobody_wants=min(4 * reading.outs(live & reading.refused) / reading.pool, 2.0),
    )
