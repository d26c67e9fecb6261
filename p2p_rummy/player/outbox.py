"""Requests on their way to the machine.

A snapshot that was made before the machine handled a request does not yet show its effect.
"""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.peer.requests import Request, SetAway
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.company.place import is_playing


class Outbox:
    def __init__(self, request: Callable[[Request], None]) -> None:
        self._request = request
        self._sent = 0
        # The latest SetAway, after its number among the requests sent.
        self._last_away: tuple[int, SetAway] | None = None

    def send(self, request: Request) -> None:
        self._sent += 1
        if isinstance(request, SetAway):
            self._last_away = self._sent, request
        self._request(request)

    def is_answered_by(self, snapshot: Snapshot) -> bool:
        return snapshot.handled >= self._sent

    def foresee(self, snapshot: Snapshot) -> Snapshot:
        """Return the snapshot as the person is to see it.

        A seat is shown as handed over or taken back from the moment they ask, so that they and the
        stand-in never both play it. Someone who is away shows as such even before they have a seat.
        """
        if self._last_away and snapshot.handled < self._last_away[0]:
            away = self._last_away[1].away
            snapshot = replace(snapshot, is_away=away, standing_in=away)
            if snapshot.state:
                snapshot = replace(snapshot, asked=False)
        if is_playing(snapshot):
            return snapshot
        return replace(snapshot, standing_in=snapshot.is_away and not snapshot.done)
