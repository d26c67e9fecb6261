"""Who can be heard, who keeps the table waiting, and whom this machine would go on without."""

from collections.abc import Collection
from typing import NamedTuple

from p2p_rummy.log.charter import Charter
from p2p_rummy.peer.messages import Ping

OUT_OF_REACH_S = 3.0
_SLEPT_S = 5.0
# A seat that has restarted waits for one that is out of reach, until its player gives up on it.
_DECIDING_S = 150.0


class Missing(NamedTuple):
    seat: int
    since: float
    reachable: bool  # if so, it is withholding something that is due


class Presence:
    def __init__(self, charter: Charter, link: bytes, now: float) -> None:
        self._charter, self._link, self._now = charter, link, now
        self.pings: dict[bytes, Ping] = {}  # the latest of each machine, by link
        self._heard = {player.link: now for player in charter.players}
        self._owing: dict[int, float] = {}
        self._owed_on = b"", False
        self.consent: set[int] = set()

    def pass_time(self, now: float) -> None:
        """Time that this machine slept through counts against nobody."""
        if now - self._now > _SLEPT_S:
            self._heard = dict.fromkeys(self._heard, now)
            self._owing.clear()
        self._now = now

    def is_news(self, ping: Ping, via: bytes) -> bool:
        link = self._charter.player(ping.seat).link
        known = self.pings.get(link)
        # At first hand a ping is fresh whatever its count, so a clock set back does no harm.
        return link != self._link and (known is None or via == link or ping.count > known.count)

    def hear(self, ping: Ping) -> None:
        link = self._charter.player(ping.seat).link
        self.pings[link] = ping
        local = self._charter.seats_on(self._link)
        # A machine that has gone on without this one is as good as gone.
        if not local or not set(local) <= set(ping.removed):
            self._heard[link] = self._now

    def reachable(self, seat: int) -> bool:
        link = self._charter.player(seat).link
        return link == self._link or self._now - self._heard[link] < OUT_OF_REACH_S

    def ping_of(self, seat: int) -> Ping | None:
        return self.pings.get(self._charter.player(seat).link) if self.reachable(seat) else None

    def missing(self, seats: Collection[int], owing: Collection[int], head: bytes) -> list[Missing]:
        """`owing` are the seats that hold up this head. Consent lapses when a seat is back."""
        all_here = all(map(self.reachable, seats))
        if (head, all_here) != self._owed_on:
            self._owing, self._owed_on = {}, (head, all_here)
        self._owing = {s: self._owing.get(s, self._now) for s in owing if self.reachable(s)}
        missing = []
        for seat in seats:
            link = self._charter.player(seat).link
            if not self.reachable(seat):
                missing.append(Missing(seat, self._heard[link], reachable=False))
            elif seat in self._owing and link != self._link:
                since = self._owing[seat] + (0.0 if all_here else _DECIDING_S)
                missing.append(Missing(seat, since, reachable=True))
        self.consent &= {item.seat for item in missing}
        return missing

    def absent(self, remaining: Collection[int]) -> set[int]:
        """The seats consented to, with the others on their machines: a bot follows its owner."""
        links = {self._charter.player(seat).link for seat in self.consent}
        return {seat for seat in remaining if self._charter.player(seat).link in links}
