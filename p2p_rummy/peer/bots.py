"""Bots in the seats of one machine. They think elsewhere, and move at a pace for people."""

from collections.abc import Collection

from p2p_rummy.log.state import Readying
from p2p_rummy.peer.effects import Effects, Think, Thought
from p2p_rummy.peer.table import Table
from p2p_rummy.rules.moves import Discard, Move


class Bots:
    def __init__(self, level: str, effects: Effects) -> None:
        self._level, self._effects = level, effects
        self._asked: Think | None = None
        self._asked_at = 0.0
        self._move: Move | None = None

    def hear(self, thought: Thought) -> None:
        """Take a bot's finished thought, or drop it if the table has moved on in the meantime."""
        if thought.about is self._asked:
            self._move = thought.move

    def act(self, table: Table, seats: Collection[int], pace_s: float, now: float) -> float | None:
        """Move for one of `seats`. Return when to call again, or None to wait for news."""
        state, asked = table.state, self._asked
        seat = next((seat for seat in table.asked if seat in seats), None)
        if seat is None:
            return None
        if isinstance(state.stage, Readying):
            table.ready(seat)
            return now
        if not asked or (asked.head, asked.seat) != (state.head, seat):
            view = table.seats[seat].view(state)
            assert view is not None
            self._asked = Think(state.head, seat, view, self._level)
            self._asked_at, self._move = now, None
            self._effects.thinking.append(self._asked)
            return None
        if not self._move:
            return None
        pauses = asked.view.phase in ("upcard", "draw") or isinstance(self._move, Discard)
        pauses = pauses or self._move.shows_the_hand
        if pauses and now < self._asked_at + pace_s:
            return self._asked_at + pace_s
        table.play(seat, [self._move], state.step)
        return now
