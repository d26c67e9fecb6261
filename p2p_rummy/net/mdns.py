"""mDNS on a few interfaces. Linux lets one socket join the group on only twenty."""

import asyncio
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import count
from math import inf

from zeroconf import (  # type: ignore[attr-defined]
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    Error,
    ServiceStateChange,
    Zeroconf,
    current_time_millis,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2p_rummy.net.interfaces import LOOPBACK
from p2p_rummy.net.sockets import Lease, Urgency
from p2p_rummy.net.tasks import Tasks

SERVICE = "_p2p-rummy._tcp.local."
_BROWSER_ASKS_FOR_S = 14  # A zeroconf browser asks at 0, 1, 5 and 14 s, and then stops.
_ONE_QUERY_S = 0.5
_LONGEST_GAP_S = 3600
_MAX_RESOLVING = 512
_SRV, _INTERNET = 33, 1  # a DNS type and a DNS class


def _doubling(first_s: int) -> Iterator[int]:
    """Yield gaps in seconds that double, from `first_s` up to the longest gap.

    RFC 6762 wants each gap between queries (5.2) or announcements (8.3) at least doubled.
    """
    return (min(first_s * 2**n, _LONGEST_GAP_S) for n in count())


class Station:
    """A station runs mDNS on a few interfaces, and announces their addresses and no others.

    Making one raises `OSError` if its sockets can't be opened, or `OutOfSockets`.
    """

    def __init__(
        self,
        interfaces: Sequence[str],
        on_record: Callable[[str, AsyncServiceInfo | None], None],
    ) -> None:
        self._hosts = [host for host in interfaces if host != LOOPBACK] or [LOOPBACK]
        self._on_record, self._tasks = on_record, Tasks()
        # zeroconf listens on one socket, and sends on one more for each interface.
        self._lease = Lease(1 + len(interfaces), Urgency.STRANGER)
        try:
            self._mdns = AsyncZeroconf(list(interfaces))
        except BaseException:
            self._lease.close()
            raise
        self._announcing: dict[bytes, tuple[AsyncServiceInfo, asyncio.Task[None]]] = {}
        self._resolving: set[str] = set()
        self._asking = self._tasks.start(self._ask())

    def announce(self, link: bytes, text: Mapping[str, str], port: int) -> None:
        # The name is new each time, so that no cache can hold an old address under it.
        name = secrets.token_hex(8)
        record = AsyncServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port,
            properties=dict(text),
            server=f"{name}.local.",
            parsed_addresses=self._hosts,
        )
        self._announcing[link] = record, self._tasks.start(self._announce(record))

    def withdraw(self, link: bytes) -> None:
        if announced := self._announcing.pop(link, None):
            record, announcing = announced
            announcing.cancel()
            self._tasks.start(self._say_goodbye(record))

    def ask_afresh(self) -> None:
        self._asking.cancel()
        self._asking = self._tasks.start(self._ask())

    def ask_for(self, name: str) -> None:
        """Ask whoever has announced this record to repeat it (RFC 6762, 10.4)."""
        query = DNSOutgoing(0)
        query.add_question(DNSQuestion(name, _SRV, _INTERNET))
        self._mdns.zeroconf.async_send(query)

    def silence_s(self, name: str) -> float:
        """Return how long ago this record was last heard."""
        records = self._mdns.zeroconf.cache.get_all_by_details(name, _SRV, _INTERNET)
        return min(((current_time_millis() - r.created) / 1000 for r in records), default=inf)

    def check(self) -> None:
        self._tasks.check()

    async def close(self) -> None:
        with closing(self._lease):
            await self._tasks.close()
            with suppress(Error, OSError):
                await self._mdns.async_close()

    async def _ask(self) -> None:
        async with self._browser():
            await asyncio.sleep(_BROWSER_ASKS_FOR_S)
            for gap_s in _doubling(20):
                await asyncio.sleep(gap_s)
                async with self._browser():
                    await asyncio.sleep(_ONE_QUERY_S)

    def _browser(self) -> AsyncServiceBrowser:
        # The query asks for multicast answers (QM), since a unicast answer reaches only one of
        # several programs on a machine.
        return AsyncServiceBrowser(
            self._mdns.zeroconf, SERVICE, [self._changed], question_type=DNSQuestionType.QM
        )

    async def _say_goodbye(self, record: AsyncServiceInfo) -> None:
        with suppress(Error, OSError):
            await (await self._mdns.async_unregister_service(record))

    async def _announce(self, record: AsyncServiceInfo) -> None:
        zeroconf = self._mdns.zeroconf
        with suppress(Error, OSError):
            # The name is random, so the second of probing for a clash is skipped.
            await (await self._mdns.async_register_service(record, cooperating_responders=True))
            # Wi-Fi loses multicast, and a listener that has waited long asks only rarely.
            for gap_s, _ in zip(_doubling(1), range(5), strict=False):
                await asyncio.sleep(gap_s)
                zeroconf.async_send(zeroconf.generate_service_broadcast(record, None))

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self._on_record(name, None)
        elif name not in self._resolving and len(self._resolving) < _MAX_RESOLVING:
            self._resolving.add(name)
            self._tasks.start(self._resolve(name))

    async def _resolve(self, name: str) -> None:
        try:
            with suppress(Error):
                info = AsyncServiceInfo(SERVICE, name)
                if await info.async_request(self._mdns.zeroconf, 1500, DNSQuestionType.QM):
                    self._on_record(name, info)
        finally:
            self._resolving.discard(name)
