"""The other machines of a table that run in this very process: a lender's, and their guests'.

They hand each other their frames directly, with no socket and nothing to encrypt. A link is proved
by having been registered here, which only the node that holds its secret does.
"""

import asyncio
from collections.abc import Callable

_Hear = Callable[[bytes, bytes], None]
_tables: dict[tuple[asyncio.AbstractEventLoop, str], dict[bytes, _Hear]] = {}


class Housemates:
    def __init__(self, link: bytes, on_frame: _Hear) -> None:
        """`on_frame` is as for `Links`: an empty frame says that another machine can be reached."""
        self._link, self._on_frame = link, on_frame
        self._here: dict[bytes, _Hear] = {}

    def __contains__(self, link: object) -> bool:
        return link != self._link and link in self._here

    def join(self, table: str) -> None:
        self._here = _tables.setdefault((asyncio.get_running_loop(), table), {})
        for link in filter(self.__contains__, self._here):
            self.send(link, b"")
            self._on_frame(link, b"")
        self._here[self._link] = self._on_frame

    def send(self, link: bytes, frame: bytes) -> None:
        self._here[link](self._link, frame)

    def leave(self) -> None:
        if self._here.get(self._link) is self._on_frame:
            del self._here[self._link]
        for empty in [table for table, here in _tables.items() if not here]:
            del _tables[empty]
