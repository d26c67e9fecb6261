"""Bots in the seats of one machine, moving at a pace that people can follow."""

from collections.abc import Mapping

from p2p_rummy.bots.protocol import Bot
from p2p_rummy.log.state import Readying
from p2p_rummy.peer.table import Table
from p2p_rummy.rules.moves import Discard, Move


class Driver:
    def __init__(self, bots: Mapping[int, Bot], pace_s: float) -> None:
        self._bots, self._pace_s = bots, pace_s
        self._chosen: tuple[bytes, int, Move, float] | None = None  # head, seat, move, when

    def act(self, table: Table, now: float) -> float | None:
        """Make one move if one is due. Returns when to call again, or None to wait for news."""
        state = table.state
        seat = next((seat for seat in table.asked if seat in self._bots), None)
        if seat is None:
            return None
        if isinstance(state.stage, Readying):
            table.ready(seat)
        elif view := table.seats[seat].view(state):
            if not self._chosen or self._chosen[:2] != (state.head, seat):
                move = self._bots[seat].move(view)
                pauses = view.phase == "draw" or isinstance(move, Discard)
                self._chosen = state.head, seat, move, now + self._pace_s * pauses
            _, _, move, due = self._chosen
            if now < due:
                return due
            table.play(seat, [move], state.step)
        return now
