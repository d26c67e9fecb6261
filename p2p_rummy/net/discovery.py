"""mDNS: saying which table this machine is at, and hearing where the others are."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from zeroconf.asyncio import AsyncServiceInfo

from p2p_rummy.net.interfaces import LOOPBACK, own_addresses
from p2p_rummy.net.mdns import Station
from p2p_rummy.peer.messages import MAX_ADDRESSES, OLDEST_VERSION
from p2p_rummy.text import MAX_TITLE_CHARS, clean

_MAX_RECORDS = 512
_MAX_INTERFACES = 160  # Each interface takes a socket, and Windows selects on 512 at most.
_LOOK_AGAIN_S = 2.0


class Announcement(NamedTuple):
    version: int  # This is the oldest version that the machine speaks.
    table: str
    link: bytes
    name: str
    addresses: tuple[str, ...]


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
        int(version),
        table.decode(),
        bytes.fromhex(link.decode()),
        clean(name.decode(errors="replace"), MAX_TITLE_CHARS),
        tuple(f"{host}:{port}" for host in hosts[:MAX_ADDRESSES]),
    )


class Discovery:
    """`Discovery` announces this machine by mDNS, and collects the others' announcements.

    If mDNS can't start, `problem` says why and the rest does nothing. Tables can then still be
    joined by address.
    """

    def __init__(self, interface: str | None, on_found: Callable[[Announcement], None]) -> None:
        self._interface, self._on_found = interface, on_found
        self.found: dict[str, Announcement] = {}
        self.hosts = own_addresses(interface)
        self.problem = ""
        self._stations: dict[tuple[str, ...], Station] = {}
        self._own: tuple[dict[str, str], int] | None = None
        self._searching, self._looked_at = True, asyncio.get_running_loop().time()
        self._open_stations()

    @property
    def is_offline(self) -> bool:
        return not self._interface and self.hosts == [LOOPBACK]

    def announce(self, table: str, link: bytes, name: str, port: int) -> None:
        text = {"v": str(OLDEST_VERSION), "id": table, "link": link.hex(), "name": name}
        self._own = text, port
        for station in self._stations.values():
            station.announce(text, port)

    async def tend(self, searching: bool) -> None:
        """Follow any change of this machine's addresses, and ask afresh when a search begins.

        The queries die down over time, so a new search has to start them again.
        """
        now = asyncio.get_running_loop().time()
        if now - self._looked_at < _LOOK_AGAIN_S:
            return
        for station in self._stations.values():
            station.check()
            if searching and not self._searching:
                station.ask_afresh()
        self._looked_at, self._searching, hosts = now, searching, own_addresses(self._interface)
        moved, self.hosts = set(hosts) != set(self.hosts), hosts
        if moved:
            await self._close_stations(but=self._batches())
            self._open_stations()

    async def close(self) -> None:
        await self._close_stations(but=[])

    def _batches(self) -> list[tuple[str, ...]]:
        """Split the interfaces into batches of as many addresses as one record names.

        Loopback goes with the first batch, unless an interface has been chosen.
        """
        hosts = self.hosts[:_MAX_INTERFACES]
        first, *rest = (
            hosts[at : at + MAX_ADDRESSES] for at in range(0, len(hosts), MAX_ADDRESSES)
        )
        first = first if self._interface else list(dict.fromkeys([*first, LOOPBACK]))
        return [tuple(batch) for batch in (first, *rest)]

    def _open_stations(self) -> None:
        cause = ""
        for batch in self._batches():
            try:
                if batch not in self._stations:
                    station = self._stations[batch] = Station(batch, self._hear)
                    if self._own:
                        station.announce(*self._own)
            except (OSError, RuntimeError) as error:
                cause = str(error)
        told = f"mDNS could not start ({cause}), so tables can be joined only by address."
        self.problem = "" if self._stations else told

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
