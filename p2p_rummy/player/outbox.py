"""Requests on their way to the machine. A snapshot that crosses one is out of date."""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.peer.requests import Request, SetAway
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.place import is_playing


class Outbox:
    def __init__(self, request: Callable[[Request], None]) -> None:
        self._request = request
        self._sent = self._away_sent = 0
        self.away = False
        self._postponed = False  # the person stepped away before they had a seat in the game

    def send(self, request: Request) -> None:
        self._sent += 1
        self._request(request)

    def is_answered_by(self, snapshot: Snapshot) -> bool:
        return snapshot.handled >= self._sent

    def set_away(self, away: bool, snapshot: Snapshot) -> None:
        self.away, self._postponed = away, away and not is_playing(snapshot)
        if is_playing(snapshot):
            self.send(SetAway(away))
            self._away_sent = self._sent

    def foresee(self, snapshot: Snapshot) -> Snapshot:
        """With the seat handed over or taken back already, so that only one of the two plays it."""
        if self._postponed:
            self.set_away(not snapshot.done, snapshot)
        if self._postponed or (snapshot.handled < self._away_sent and is_playing(snapshot)):
            return replace(snapshot, standing_in=self.away, asked=False)
        return snapshot if is_playing(snapshot) else replace(snapshot, standing_in=False)
