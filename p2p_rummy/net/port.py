"""A listening socket that takes calls one at a time, and can be closed at any moment.

asyncio's server accepts a hundred calls before it hands over the first, which no budget could stop.
And its `sock_accept` raises in the loop if it is cancelled just as a call comes.
"""

import asyncio
import socket
from collections.abc import Callable

_REST_S = 0.2


class Port:
    def __init__(self, host: str, number: int, on_call: Callable[[socket.socket, str], None]):
        """Listen, or raise `OSError`. `on_call` is given each line, and the caller's host."""
        self._loop, self._on_call = asyncio.get_running_loop(), on_call
        self._socket = socket.create_server((host, number))
        self._socket.setblocking(False)
        self.number: int = self._socket.getsockname()[1]
        self._listen()

    def close(self) -> None:
        if self._is_open:
            self._loop.remove_reader(self._socket)
            self._socket.close()

    @property
    def _is_open(self) -> bool:
        return self._socket.fileno() != -1

    def _listen(self) -> None:
        if self._is_open:
            self._loop.add_reader(self._socket, self._accept)

    def _accept(self) -> None:
        try:
            line, (host, _) = self._socket.accept()
        except (BlockingIOError, ConnectionError):
            return  # The caller has hung up already.
        except OSError:
            # The system is out of files. The call goes on ringing, and must not spin the loop.
            self._loop.remove_reader(self._socket)
            self._loop.call_later(_REST_S, self._listen)
            return
        self._on_call(line, host)


async def streams_on(
    line: socket.socket, limit: int = 64 * 1024
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    # asyncio sets this option only on the sockets that it has made itself.
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return await asyncio.open_connection(sock=line, limit=limit)
