"""One seat on two machines, as when a home is copied to a second computer.

Two runs of one seat would sign different moves, which nobody could tell from cheating. They have
one link key, so they never call each other. But the other players hear both, and hand back to that
link the pings that came from different addresses. A run that hears of another signs nothing. The
earlier run objects to the later one, which then stops.

An objection names a ping of the run that it is meant for, so an old one can't stop a later run.
The pings of an earlier run could be old ones that a cheat plays back, so they cause only one wait.
"""

import math

from p2p_rummy.errors import RummyError
from p2p_rummy.log.entries import is_authentic, sign
from p2p_rummy.peer import denials, notices
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.messages import Objection, Ping
from p2p_rummy.peer.sync.presence import OUT_OF_REACH_S

_MAX_RUNS = 4  # At most this many runs of one link are remembered.
_SILENT_S = OUT_OF_REACH_S + 1.0  # After this much silence, the other run counts as gone.


class Witness:
    """A witness keeps what each other link has lately sent, by the addresses that it came from."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._heard: dict[bytes, dict[object, tuple[Ping | Objection, float]]] = {}

    def hear(self, link: bytes, word: Ping | Objection, now: float) -> None:
        """Note a ping or an objection from the link itself, and show the link any other run's."""
        heard = self._recent(link, now)
        source = word.addresses if isinstance(word, Ping) else "objection"
        if len(heard) < _MAX_RUNS or source in heard:
            heard[source] = word, now
        # Only a ping is answered. Answering an objection would start an exchange that never ends.
        if len(heard) > 1 and isinstance(word, Ping):
            self.tell(link, now)

    def tell(self, link: bytes, now: float) -> None:
        """Send the link all that has lately been heard from it, so that its runs see each other.

        This is also done on each new route, before anything that would let a new run sign.
        """
        for word, _ in self._recent(link, now).values():
            self._effects.send(word, link)

    def _recent(self, link: bytes, now: float) -> dict[object, tuple[Ping | Objection, float]]:
        heard = self._heard.get(link, {}).items()
        self._heard[link] = {source: w for source, w in heard if now - w[1] < OUT_OF_REACH_S}
        return self._heard[link]


class Double:
    """A `Double` watches for another run of this machine's own seat."""

    def __init__(self, ledger: Ledger, keyring: Keyring, effects: Effects) -> None:
        self._ledger, self._signer, self._effects = ledger, keyring.signer(0), effects
        self._latest, self._first_heard_at, self._heard_at = -1, math.inf, -math.inf
        self.is_suspected = False
        self.objection: RummyError | None = None  # Once this is set, this run must stop.

    def hear(
        self, word: Ping | Objection, own_counts: range, addresses: tuple[str, ...], now: float
    ) -> Objection | None:
        """Take in a ping or an objection of this machine's seat. Return any objection to send.

        `own_counts` holds the counts of this run's pings.
        """
        state = self._ledger.state
        if not is_authentic(word, state.table, state.charter):
            return None
        if isinstance(word, Objection):
            if word.count in own_counts:
                self.objection, self.is_suspected = RummyError(denials.SeatInUse()), True
            return None
        # No two programs listen at one address, so a ping from this one is from before a restart.
        if word.count in own_counts or word.addresses == addresses:
            return None
        is_later = word.count > own_counts.start
        if word.count > self._latest and word.step >= state.step and (is_later or self._latest < 0):
            if self.is_suspected and self._first_heard_at < now - _SILENT_S / 2:
                self._first_heard_at = math.inf
                self._effects.notices.append(notices.AnotherRunPlays())
            elif not self.is_suspected:
                self._first_heard_at = now
            self._latest, self._heard_at, self.is_suspected = word.count, now, True
        if not is_later:
            return None
        return sign(Objection(seat=word.seat, count=word.count), state.table, self._signer)

    def pass_time(self, now: float) -> None:
        self.is_suspected = bool(self.objection) or now - self._heard_at < _SILENT_S
