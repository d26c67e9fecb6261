"""How a hand ended for one seat, in the terms that the networks forecast."""

from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from p2p_rummy.bots.judgement.games.gin import stages as gin
from p2p_rummy.bots.judgement.laying import endings
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.games.gin.showdown import showdown
from p2p_rummy.rules.parts.counting import is_doubled
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.scoring import hand_points


class Outcome(NamedTuple):
    """Points are in the networks' units here."""

    lead: float
    ending: str
    has_won: bool
    size: float  # This is the size of the win, or of the loss.


def lead_of(end: Position, seat: int) -> float:
    """Return the points by which the seat beat the mean of the others."""
    points = hand_points(end)
    lead = points.pop(seat) - mean(points.values())
    return -lead if end.rules.terms.lowest_wins else lead


def outcome_of(end: Position, seat: int, unit: float) -> Outcome:
    is_gin = game_of(end.rules).name == "gin"
    lead, ending, has_won, size = (_of_gin if is_gin else _of_laying)(end, seat)
    return Outcome(lead / unit, ending, has_won, size / unit)


def _of_gin(end: Position, seat: int) -> Outcome:
    """The tables of the fitting all pay the bonuses that the networks count."""
    if not (result := showdown(end, end.rules)):
        return Outcome(0.0, gin.VOID, False, 0.0)
    has_won = result.winner == seat
    ending = (gin.WINS if has_won else gin.LOSSES)[("knock", "gin", "undercut").index(result.kind)]
    return Outcome(lead_of(end, seat), ending, has_won, result.points - result.bonus)


def _of_laying(end: Position, seat: int) -> Outcome:
    """The networks count no doubling, and the tables of the fitting pay no bonus."""
    plain, doubling = (
        replace(end, rules=replace(end.rules, all_in_one_turn_doubles=doubles))
        for doubles in (False, True)
    )
    lead, in_one_turn = lead_of(plain, seat), is_doubled(doubling)
    left = {other: end.rules.worth(end.cards(other)) for other in end.hands}
    own = left.pop(seat)
    if end.went_out == seat:
        return Outcome(lead, endings.GOING_OUT[in_one_turn], True, mean(left.values()))
    ending = endings.CAUGHT_AT_ONCE[in_one_turn] if end.went_out else endings.BLOCKED
    return Outcome(lead, ending, False, own)
