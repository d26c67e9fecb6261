"""Sitting out never ends a game, however many ask at once.

A goodbye can't be taken back. So a machine first says in its ping that it wishes to sit out, and
the others repeat that in theirs. It signs only once two seats that have no such wish of their own
have repeated it. Whoever asks last therefore leaves two seats behind that stay.
"""

from p2p_rummy.peer import denials
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.sync.presence import Presence


def _wish_of(seat: int) -> str:
    return f"out {seat}"  # no words


class SittingOut:
    def __init__(self, ledger: Ledger, presence: Presence) -> None:
        self._ledger, self._presence = ledger, presence
        self.is_wished = False

    @property
    def ayes(self) -> tuple[str, ...]:
        """The wishes to sit out that go in this machine's ping: its own, and those it has heard."""
        own = self._ledger.local[:1] if self.is_wished else ()
        return tuple(map(_wish_of, (*own, *self._wishing())))

    def obstacle(self) -> denials.Denial | None:
        """Return the reason why the person can't sit out, if there is one.

        If two ask at once and only one can go, the lower seat goes.
        """
        ledger, state = self._ledger, self._ledger.state
        rivals = (s for s in self._wishing() if not self.is_wished or s < ledger.local[0])
        going = (state.with_machines(rivals) | ledger.must_go).difference(ledger.local)
        if len(set(state.seats).difference(ledger.local, going)) < 2:
            return denials.TooFewWouldStay(tuple(map(state.name, sorted(going))))
        if state.hand >= state.charter.last_hand:
            return denials.LastDealToSitOut()
        return None

    def is_safe(self) -> bool:
        """Tell whether two seats that stay have heard this machine's wish to sit out."""
        ledger, wish = self._ledger, _wish_of(self._ledger.local[0])
        going = ledger.state.with_machines(self._wishing()) | ledger.must_go
        staying = [ping for seat, ping in self._presence.of_seats().items() if seat not in going]
        return sum(ping.stands_on(wish) is True for ping in staying) >= 2

    def _wishing(self) -> list[int]:
        """Return the other people's seats whose latest pings say that they wish to sit out.

        A seat counts even if it is out of reach now.
        """
        pings, seats = self._presence.pings.values(), self._ledger.state.seats
        return [p.seat for p in pings if p.ayes and p.seat in seats and _wish_of(p.seat) in p.ayes]
