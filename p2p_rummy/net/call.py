"""A connection that this machine dials. Its DEALER is behind a relay, which counts the frames."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from p2p_rummy.net.backlog import Backlog, Intake
from p2p_rummy.net.relay import Stream, relay
from p2p_rummy.net.tasks import Tasks

_RING_S = 6.0


class Call:
    def __init__(
        self, address: str, backlog: Backlog, tasks: Tasks, on_answer: Callable[["Call", str], bool]
    ) -> None:
        """Start to dial the address.

        Once the other machine answers, `on_answer` gets a loopback endpoint that stands for the
        address. It returns whether it has connected a DEALER there.
        """
        self._backlog, self._on_answer = backlog, on_answer
        self._listening = asyncio.Event()
        self._listening.set()
        self.intake: Intake | None = None  # The intake is set once the other machine has answered.
        self.ringing = True
        self.task = tasks.start(self._run(address))

    def stop_listening(self) -> None:
        """Stop passing the other machine's bytes on to the DEALER.

        Bytes for a DEALER that has closed would reset the relay, with its last frames still in it.
        """
        self._listening.clear()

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
            self.intake = Intake(self._backlog, outer[0], self.hang_up)
            with closing(outer[1]), closing(self.intake):
                if inner := await self._meet_dealer():
                    await relay(outer, inner, partial(self._read, self.intake))

    async def _meet_dealer(self) -> Stream | None:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setblocking(False)
            if not self._on_answer(self, f"tcp://127.0.0.1:{listener.getsockname()[1]}"):
                return None
            line, _ = await asyncio.get_running_loop().sock_accept(listener)
        # The option is needed here, since asyncio sets it only on the sockets that it has made
        # itself.
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return await asyncio.open_connection(sock=line)

    async def _read(self, intake: Intake) -> bytes:
        piece = await intake.read()
        await self._listening.wait()
        return piece
