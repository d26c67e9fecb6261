"""One mDNS for the process. Each menu, seat and courier has a lookout on it."""

import asyncio
from collections.abc import Callable

from p2p_rummy.net.discovery import Announcement, Discovery
from p2p_rummy.net.tasks import Tasks, to_its_end

_TEND_EVERY_S = 0.25


class _Shared:
    def __init__(self, interface: str | None) -> None:
        self.lookouts: list[Lookout] = []
        self.discovery, self.tasks = Discovery(interface, self._found), Tasks()
        # The tending belongs to no lookout, so one that leaves can't cut it short for the rest.
        self.tasks.start(self._tend())

    async def close(self) -> None:
        await self.tasks.close()
        await self.discovery.close()

    def _found(self, record: Announcement) -> None:
        for lookout in self.lookouts:
            lookout.on_found(record)

    async def _tend(self) -> None:
        while True:
            await asyncio.sleep(_TEND_EVERY_S)
            await self.discovery.tend()


_running: dict[tuple[asyncio.AbstractEventLoop, str | None], _Shared] = {}


class Lookout:
    """mDNS runs from the first lookout on an interface until the last has closed.

    `on_found` is given each record from now on. Those heard earlier are in `discovery.found`.
    """

    def __init__(
        self, interface: str | None, on_found: Callable[[Announcement], None] = lambda _: None
    ) -> None:
        self.on_found, self._where = on_found, (asyncio.get_running_loop(), interface)
        if self._where not in _running:
            _running[self._where] = _Shared(interface)
        self._shared = _running[self._where]
        self._shared.lookouts.append(self)
        self.discovery = self._shared.discovery
        # mDNS asks as it starts, so the first lookout need not ask again.
        self._has_asked = len(self._shared.lookouts) == 1
        self._link = b""

    def announce(self, table: str, link: bytes, name: str, port: int) -> None:
        self._link = link
        self.discovery.announce(table, link, name, port)

    def tend(self, searching: bool) -> None:
        """Ask afresh when a search begins, and raise any error that mDNS has met."""
        self._shared.tasks.check()
        self._has_asked = searching and (self._has_asked or self.discovery.ask_afresh())

    async def close(self) -> None:
        self._shared.lookouts.remove(self)
        if self._shared.lookouts:
            self.discovery.withdraw(self._link)
        else:
            del _running[self._where]
            await to_its_end(self._shared.close())
