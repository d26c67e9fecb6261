"""The inputs that say what a spread pile of discards offers to this seat, and to the others.

To *dig* is to take a buried card, with all that lie on it. These are quick estimates, by `cover`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.cover import Cover, Openings, cover
from p2p_rummy.bots.judgement.laying.reading import Reading
from p2p_rummy.bots.judgement.laying.stacks import FACES, plus
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT, each_bit


class OwnDig(NamedTuple):
    """These describe the deepest dig that the seat could make in its next turn, if there is one."""

    is_possible: float
    depth: float
    points_laid: float
    cards_left: float  # So many cards of the hand and the whole pile together can't be laid.
    outs: float  # One of these would make a meld with cards of the hand and the pile.
    pile_size: float
    pile_points: float


class TheirDig(NamedTuple):
    """These describe the digs that the next player could make first."""

    is_certain: float  # The pile, the table and their known cards are enough for one.
    certain_depth: float
    certain_points: float
    keys_held: float  # They are expected to hold so many cards that meld with cards of the pile.
    key_points: float


class _Dig(NamedTuple):
    depth: int
    points: int
    laid: Cover


def _dig(hand: int, wilds: int, pile: Sequence[Card], table: Openings, reading: Reading) -> _Dig:
    """Estimate what the stack `hand` could lay if it had the pile too, and how deep that goes."""
    together = hand
    for card in pile:
        together = plus(together, BIT[card] & ~reading.lines.wilds)
    laid = cover(together, wilds, table, reading.lines, True, reading.in_sets)
    used = together & FACES & ~laid.left
    depth = next((len(pile) - at for at, card in enumerate(pile) if BIT[card] & used), 0)
    return _Dig(depth, sum(reading.values(used)) if depth else 0, laid)


def own_dig(
    hand: int, wilds: int, pile: Sequence[Card], table: Openings, reading: Reading
) -> OwnDig:
    depth, points, laid = _dig(hand, wilds, pile, table, reading)
    return OwnDig(
        is_possible=depth > 0,
        depth=min(depth, 20) / 8,
        points_laid=min(points / reading.unit, 20) / 5,
        cards_left=min(laid.left.bit_count(), 30) / 10,
        outs=min(3 * reading.outs(laid.outs[1] | laid.outs[2]) / reading.pool, 3.0),
        pile_size=min(len(pile), 24) / 8,
        pile_points=min(reading.rules.worth(pile) / reading.unit, 24) / 8,
    )


def their_dig(pile: Sequence[Card], table: Openings, reading: Reading) -> TheirDig:
    seat = reading.view.others[0]
    depth, points, laid = _dig(
        *reading.stack(reading.view.position.cards(seat)), pile, table, reading
    )
    keys = (laid.outs[1] | laid.outs[2]) & reading.unseen_faces
    chances = list(map(reading.holds(seat), each_bit(keys)))
    key_points = sum(c * value for c, value in zip(chances, reading.values(keys), strict=True))
    return TheirDig(
        is_certain=depth > 0,
        certain_depth=min(depth, 20) / 8,
        certain_points=min(points / reading.unit, 20) / 5,
        keys_held=min(sum(chances), 3.0),
        key_points=min(key_points / reading.unit, 3.0),
    )
