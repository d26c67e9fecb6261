"""mDNS: saying which table this machine is at, and hearing where the others are."""

import asyncio
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from zeroconf import DNSQuestionType, Error, InterfaceChoice, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2p_rummy.net.addresses import own_addresses
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.messages import MAX_ADDRESSES, OLDEST_VERSION
from p2p_rummy.text import MAX_TITLE_CHARS, clean

SERVICE = "_p2p-rummy._tcp.local."
_MAX_RECORDS = 512
_LOOK_AGAIN_S = 2.0


class Announcement(NamedTuple):
    version: int  # the oldest that it speaks
    table: str
    link: bytes
    name: str
    addresses: tuple[str, ...]


def read_record(
    text: Mapping[bytes, bytes | None], hosts: Sequence[str], port: int | None
) -> Announcement | None:
    """Anyone on the network can write a record, so nothing in one is taken on trust."""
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
    """If mDNS can't start, `problem` says why and the rest does nothing: addresses still work."""

    def __init__(
        self, interface: str | None, tasks: Tasks, on_found: Callable[[Announcement], None]
    ) -> None:
        self._interface, self._tasks, self._on_found = interface, tasks, on_found
        self.found: dict[str, Announcement] = {}
        self.hosts = own_addresses(interface)
        self.problem = ""
        self._zeroconf: AsyncZeroconf | None = None
        self._browser: AsyncServiceBrowser | None = None
        self._resolving: set[str] = set()
        self._own: tuple[dict[str, str], int] | None = None
        self._record: AsyncServiceInfo | None = None
        self._looked_at = asyncio.get_running_loop().time()
        try:
            self._zeroconf = AsyncZeroconf([interface] if interface else InterfaceChoice.All)
        except (OSError, RuntimeError) as error:
            self.problem = (
                f"mDNS could not start ({error}), so tables can be joined only by address."
            )
        self._browse()

    def announce(self, table: str, link: bytes, name: str, port: int) -> None:
        text = {"v": str(OLDEST_VERSION), "id": table, "link": link.hex(), "name": name}
        self._own = text, port
        self._tasks.start(self._register())

    async def tend(self, searching: bool) -> None:
        """Follow a change of address. A browser soon stops asking, so a search starts new ones."""
        now = asyncio.get_running_loop().time()
        if now - self._looked_at < _LOOK_AGAIN_S:
            return
        self._looked_at, hosts = now, own_addresses(self._interface)
        moved, self.hosts = hosts != self.hosts, hosts
        if moved and self._zeroconf:
            with suppress(OSError, RuntimeError):
                await self._zeroconf.async_update_interfaces()
            self._tasks.start(self._register())
        if (searching or moved) and self._browser:
            await self._browser.async_cancel()
            self._browse()

    async def close(self) -> None:
        if self._browser:
            await self._browser.async_cancel()
        if self._zeroconf:
            await self._zeroconf.async_close()

    def _browse(self) -> None:
        if self._zeroconf:
            # QM, since a unicast answer reaches only one of several programs on a machine.
            self._browser = AsyncServiceBrowser(
                self._zeroconf.zeroconf, SERVICE, [self._changed], question_type=DNSQuestionType.QM
            )

    async def _register(self) -> None:
        if not self._zeroconf or not self._own:
            return
        # A new name each time, so that no cache can hold an old address under it.
        (text, port), name = self._own, secrets.token_hex(8)
        old, self._record = (
            self._record,
            AsyncServiceInfo(
                SERVICE,
                f"{name}.{SERVICE}",
                port,
                properties=text,
                server=f"{name}.local.",
                parsed_addresses=self.hosts[:MAX_ADDRESSES],
            ),
        )
        with suppress(Error, OSError):
            # The name is random, so the second of probing for a clash is skipped.
            sent = await self._zeroconf.async_register_service(
                self._record, cooperating_responders=True
            )
            if old:
                await (await self._zeroconf.async_unregister_service(old))
            await sent

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self.found.pop(name, None)
        elif name not in self._resolving and len(self._resolving) < _MAX_RECORDS:
            self._resolving.add(name)
            self._tasks.start(self._resolve(zeroconf, name))

    async def _resolve(self, zeroconf: Zeroconf, name: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE, name)
            if not await info.async_request(zeroconf, 1500, DNSQuestionType.QM):
                return
        except Error:
            return
        finally:
            self._resolving.discard(name)
        if announcement := read_record(info.properties, info.parsed_addresses(), info.port):
            self.found[name] = announcement
            if len(self.found) > _MAX_RECORDS:
                del self.found[next(iter(self.found))]
            self._on_found(announcement)
