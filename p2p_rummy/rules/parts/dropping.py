"""Dropping out of a hand. The seat stays at the table, and is scored with the cards that it had."""

from msgspec.structs import replace

from p2p_rummy.rules.events import Dropped
from p2p_rummy.rules.parts.discarding import pass_turn
from p2p_rummy.rules.position import Position


def drop(position: Position) -> Position:
    """Take the player on turn out of play. If only one is then left, that one has won the hand."""
    seat = position.turn
    position = replace(position.noting(Dropped(seat)), dropped=position.dropped | {seat})
    last, *others = position.in_play
    return pass_turn(position) if others else position.ended(last)
