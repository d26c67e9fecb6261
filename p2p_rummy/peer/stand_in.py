"""When a bot plays the person's own seat: while they are away, or once their turn's time is up."""

from p2p_rummy.peer.table import Table

_LONGEST_TICK_S = 2.0


class StandIn:
    def __init__(self) -> None:
        self.away = self._told_away = False
        self._turn: tuple[bytes, int] | None = None
        self._left_s = 0.0
        self._running_at: float | None = None

    @property
    def out_of_time(self) -> bool:
        return self._turn is not None and self._left_s <= 0

    @property
    def plays(self) -> bool:
        return self.away or self.out_of_time

    @property
    def seconds_left(self) -> float | None:
        return None if self._turn is None or self.plays else self._left_s

    def set_away(self, away: bool) -> None:
        """Note whether the person is away. If they take over from the bot, their clock restarts."""
        if self.plays:
            self._turn = None
        self.away = away

    def tell_an_old_table(self, table: Table, now: float) -> None:
        """Say in the chat that the person is away or back, since a ping of version 1 can't."""
        if self.away != self._told_away and not table.state.charter.allows_motions:
            self._told_away = self.away
            table.say("I'm away, and a bot plays for me." if self.away else "I'm back.", now)

    def keep_time(self, table: Table, now: float) -> None:
        """Count down the time that is left of the person's turn.

        The clock runs only while the person could move, and stops while the machine sleeps.
        """
        state, position = table.state, table.state.position
        limit_s = state.charter.rules.turn_seconds
        if not limit_s or not position or position.turn != table.person:
            self._turn = None
            return
        turn = state.deck.base, position.turns
        if turn != self._turn:
            self._turn, self._left_s, self._running_at = turn, limit_s, None
        if self._running_at is not None:
            self._left_s -= min(now - self._running_at, _LONGEST_TICK_S)
        self._running_at = now if table.person in table.asked else None
