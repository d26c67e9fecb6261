"""A connection that this machine dials.

ZeroMQ limits a frame but not a message, and holds a message until its last frame has come. So a
DEALER is connected through a relay, which runs only one message ahead of what has been delivered.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress

from p2p_rummy.net.relay import CHUNK_BYTES, Stream, relay
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.messages import MAX_MESSAGE_BYTES

_RING_S = 6.0
_SYSTEM_BUFFER_BYTES = 256 * 1024  # left alone, Linux may let it grow to 32 MiB
_FRAMING_BYTES = 42  # at most: 9 of ZMTP and 33 of CURVE
# The piece that ends one message may begin the next, and the handshake is never delivered.
_CREDIT_BYTES = MAX_MESSAGE_BYTES + 2 * CHUNK_BYTES


class Call:
    def __init__(
        self, address: str, tasks: Tasks, on_answer: Callable[["Call", str], bool]
    ) -> None:
        """`on_answer` gets the endpoint that stands for the address, and says if it connected."""
        self._on_answer = on_answer
        self._credit = _CREDIT_BYTES
        self._credited = asyncio.Event()
        self.ringing = True
        self.task = tasks.start(self._run(address))

    def delivered(self, frame: bytes) -> None:
        self._credit = min(self._credit + len(frame) + _FRAMING_BYTES, _CREDIT_BYTES)
        self._credited.set()

    def stop_listening(self) -> None:
        """Bytes for a DEALER that has closed would reset the relay, with its last frames in it."""
        self._credit = 0

    def hang_up(self) -> None:
        self.task.cancel()

    async def _run(self, address: str) -> None:
        host, _, port = address.partition(":")
        with suppress(OSError):
            try:
                async with asyncio.timeout(_RING_S):
                    outer = await asyncio.open_connection(host, int(port))
            finally:
                self.ringing = False
            with closing(outer[1]):
                line = outer[1].get_extra_info("socket")
                line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SYSTEM_BUFFER_BYTES)
                if inner := await self._meet_dealer():
                    await relay(outer, inner, self._admit)

    async def _meet_dealer(self) -> Stream | None:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setblocking(False)
            if not self._on_answer(self, f"tcp://127.0.0.1:{listener.getsockname()[1]}"):
                return None
            line, _ = await asyncio.get_running_loop().sock_accept(listener)
        # asyncio sets this only on the sockets that it has made itself.
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return await asyncio.open_connection(sock=line)

    async def _admit(self, size: int) -> bool:
        while size > self._credit:
            self._credited.clear()
            await self._credited.wait()
        self._credit -= size
        return True
