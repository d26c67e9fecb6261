"""mDNS: saying which table this machine is at, and hearing where the others are."""

import asyncio
import re
import time
from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from zeroconf.asyncio import AsyncServiceInfo

from p2p_rummy.log.charter import table_id
from p2p_rummy.net.interfaces import LOOPBACK, own_addresses, why_offline
from p2p_rummy.net.mdns import Station
from p2p_rummy.net.sockets import OutOfSockets
from p2p_rummy.peer.messages import MAX_ADDRESSES
from p2p_rummy.text import MAX_TITLE_CHARS, clean
from p2p_rummy.words.messages import Message, say

_MAX_RECORDS = 512
# The form of the record, which is not the wire. A program that has another wire must still call,
# because only then can both sides be told who is to upgrade.
_FORM = "1"
_MAX_INTERFACES = 160  # Each takes a socket, and those are needed for playing too.
_OWN_STATIONS = 8  # Each station reads every packet, so further interfaces share stations.
_LOOK_AGAIN_S = 2.0
_SLEPT_S = 10.0  # If the clock has jumped this far between two looks, the machine has slept.
_NO_SOCKETS = say(
    "mDNS could not start (too many connections are open), so tables can be joined only by address."
)


class Announcement(NamedTuple):
    table: str
    link: bytes
    name: str
    addresses: tuple[str, ...]

    @property
    def is_openers(self) -> bool:
        return table_id(self.link) == self.table


def read_record(
    text: Mapping[bytes, bytes | None], hosts: Sequence[str], port: int | None
) -> Announcement | None:
    """Return the announcement in an mDNS record, or None if the record is not well formed.

    Anyone on the network can write a record, so nothing in one is taken on trust.
    """
    version, table, link, name = (text.get(key) or b"" for key in (b"v", b"id", b"link", b"name"))
    patterns = (rb"[0-9]{1,3}", version), (rb"[0-9a-f]{16}", table), (rb"[0-9a-f]{64}", link)
    if not port or not all(re.fullmatch(pattern, value) for pattern, value in patterns):
        return None
    return Announcement(
        table.decode(),
        bytes.fromhex(link.decode()),
        clean(name.decode(errors="replace"), MAX_TITLE_CHARS),
        tuple(f"{host}:{port}" for host in hosts[:MAX_ADDRESSES]),
    )


class Discovery:
    """`Discovery` announces machines by mDNS, and collects the others' announcements.

    If mDNS can't start, `problem` says why and the rest does nothing. Tables can then still be
    joined by address.
    """

    def __init__(self, interface: str | None, on_found: Callable[[Announcement], None]) -> None:
        self._interface, self._on_found = interface, on_found
        self.found: dict[str, Announcement] = {}
        self.hosts = own_addresses(interface)
        self.problem: Message | None = None
        self._stations: dict[tuple[str, ...], Station] = {}
        self._own: dict[bytes, tuple[dict[str, str], int]] = {}
        # Times of day, since the loop's clock stands still while a machine sleeps.
        self._looked_at = self._asked_at = time.time()
        self._lacks_sockets = False
        self._open_stations()

    @property
    def why_offline(self) -> Message | None:
        """Why no other machine can be met, if none can."""
        return why_offline() if not self._interface and self.hosts == [LOOPBACK] else None

    def announce(self, table: str, link: bytes, name: str, port: int) -> None:
        text = {"v": _FORM, "id": table, "link": link.hex(), "name": name}
        self.withdraw(link)
        self._own[link] = text, port
        for station in self._stations.values():
            station.announce(link, text, port)

    def withdraw(self, link: bytes) -> None:
        self._own.pop(link, None)
        for station in self._stations.values():
            station.withdraw(link)

    def ask_afresh(self) -> bool:
        """Start the queries again, since they die down. Return False if they have just begun."""
        if abs(time.time() - self._asked_at) < _LOOK_AGAIN_S:
            return False
        self._asked_at = time.time()
        for station in self._stations.values():
            station.ask_afresh()
        return True

    def ask_for(self, name: str) -> None:
        for station in self._stations.values():
            station.ask_for(name)

    def silence_s(self, name: str) -> float:
        return min((station.silence_s(name) for station in self._stations.values()), default=inf)

    async def tend(self) -> None:
        """Follow any change of this machine's addresses.

        After a sleep everything starts anew, since the network may be another by now.
        """
        gap_s = abs(time.time() - self._looked_at)
        if gap_s < _LOOK_AGAIN_S:
            return
        for station in self._stations.values():
            station.check()
        hosts = own_addresses(self._interface)
        moved, self.hosts = set(hosts) != set(self.hosts), hosts
        if moved or gap_s > _SLEPT_S or self._lacks_sockets:
            await self._close_stations(but=[] if gap_s > _SLEPT_S else self._batches())
            self._open_stations()
        self._looked_at = time.time()

    async def close(self) -> None:
        await self._close_stations(but=[])

    def _batches(self) -> list[tuple[str, ...]]:
        """Split the interfaces into the batches that each get a station.

        An interface announces only its own address (RFC 6762, 6.2), so each of the likeliest is a
        batch by itself. Loopback goes with the first, unless an interface has been chosen.
        """
        alone, others = self.hosts[:_OWN_STATIONS], self.hosts[_OWN_STATIONS:_MAX_INTERFACES]
        first, *rest = (
            *([host] for host in alone),
            *(others[at : at + MAX_ADDRESSES] for at in range(0, len(others), MAX_ADDRESSES)),
        )
        first = first if self._interface else list(dict.fromkeys([*first, LOOPBACK]))
        return [tuple(batch) for batch in (first, *rest)]

    def _open_stations(self) -> None:
        problem, self._lacks_sockets = None, False
        for batch in self._batches():
            try:
                if batch not in self._stations:
                    station = self._stations[batch] = Station(batch, self._hear)
                    for link, (text, port) in self._own.items():
                        station.announce(link, text, port)
            except OutOfSockets:
                problem, self._lacks_sockets = _NO_SOCKETS, True
            except (OSError, RuntimeError) as error:
                problem = say(
                    "mDNS could not start ({error}), so tables can be joined only by address.",
                    error=str(error),
                )
        self.problem = None if self._stations else problem

    async def _close_stations(self, but: Sequence[tuple[str, ...]]) -> None:
        going = [self._stations.pop(batch) for batch in list(self._stations) if batch not in but]
        await asyncio.gather(*(station.close() for station in going))

    def _hear(self, name: str, info: AsyncServiceInfo | None) -> None:
        record = info and read_record(info.properties, info.parsed_addresses(), info.port)
        if not record:
            self.found.pop(name, None)
        elif record != self.found.get(name):
            self.found[name] = record
            if len(self.found) > _MAX_RECORDS:
                del self.found[next(iter(self.found))]
            self._on_found(record)
