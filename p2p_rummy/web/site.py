"""What the owner's page and the guests' share: one server, one port, and one file of secrets."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

from p2p_rummy.net.interfaces import LOOPBACK
from p2p_rummy.store.home import Home
from p2p_rummy.store.web import Pages, PagesFile
from p2p_rummy.web.server import Server

_TEND_EVERY_S = 0.5
_BUGS_REPORTED = 5


class Site:
    """A site opens when it is first needed. `port` is the one that the person asked for, if any."""

    def __init__(self, home: Home, port: int | None) -> None:
        self._home, self._wanted_port = home, port
        self.server = Server(self.report_bug)
        self.chores: list[Callable[[], Awaitable[None]]] = []  # These are done twice a second.
        self._file: PagesFile | None = None
        self._tending: asyncio.Task[None] | None = None
        self._bugs = 0

    @property
    def port(self) -> int:
        return self.server.port

    @property
    def pages(self) -> Pages:
        assert self._file, "The site has not been opened."
        return self._file.pages

    def save(self) -> None:
        assert self._file, "The site has not been opened."
        self._file.save()

    async def open(self) -> None:
        if not self._tending:
            self._file = self._file or PagesFile(self._home)
            await self.server.open(LOOPBACK, self._wanted_port, self.pages.port)
            self._tending = asyncio.create_task(self._tend())
            self.pages.port = self.port
            self.save()

    async def close(self) -> None:
        if self._tending:
            self._tending.cancel()
            self._tending = None
            await self.server.close()
        if self._file:
            self._file.close()

    def report_bug(self, error: BaseException) -> None:
        """Write down an error of the program's own. One page's must not end everyone's game."""
        self._bugs += 1
        if self._bugs <= _BUGS_REPORTED:
            with (
                suppress(OSError),
                (self._home.path / "errors.log").open("a", encoding="utf-8") as log,
            ):
                traceback.print_exception(error, file=log)

    async def _tend(self) -> None:
        while True:
            await asyncio.sleep(_TEND_EVERY_S)
            self.server.drop_idle_calls()
            for chore in self.chores:
                try:
                    await chore()
                except Exception as error:
                    self.report_bug(error)
