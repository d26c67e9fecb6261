"""A connection that this machine dials. Its DEALER is behind a relay, which counts the frames."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from p2p_rummy.net.backlog import Backlog, Intake
from p2p_rummy.net.interfaces import LOOPBACK
from p2p_rummy.net.port import Port, streams_on
from p2p_rummy.net.relay import Stream, relay
from p2p_rummy.net.sockets import Lease, OutOfSockets, Urgency
from p2p_rummy.net.tasks import Tasks

_RING_S = 6.0
_SOCKETS_ONCE_ANSWERED = 3  # Both ends of the DEALER's line, and the port at which they meet.


class Call:
    def __init__(
        self,
        address: str,
        need: Urgency,
        backlog: Backlog,
        tasks: Tasks,
        on_answer: Callable[["Call", str], bool],
    ) -> None:
        """Start to dial the address.

        Once the other machine answers, `on_answer` gets a loopback endpoint that stands for the
        address. It returns whether it has connected a DEALER there, or raises `OutOfSockets`.
        """
        self.address, self.need = address, need
        self._backlog, self._on_answer = backlog, on_answer
        self._listening = asyncio.Event()
        self._listening.set()
        self.intake: Intake | None = None  # The intake is set once the other machine has answered.
        self.ringing = True
        self.lacked_sockets = False
        self.task = tasks.start(self._run())

    def stop_listening(self) -> None:
        """Stop passing the other machine's bytes on to the DEALER.

        Bytes for a DEALER that has closed would reset the relay, with its last frames still in it.
        """
        self._listening.clear()

    def hang_up(self) -> None:
        self.ringing = False
        self.task.cancel()

    async def _run(self) -> None:
        host, _, port = self.address.partition(":")
        try:
            with suppress(OSError), closing(Lease(1, self.need)):
                async with asyncio.timeout(_RING_S):
                    outer = await asyncio.open_connection(host, int(port))
                self.ringing = False
                with closing(outer[1]), closing(Lease(_SOCKETS_ONCE_ANSWERED, self.need)):
                    await self._relay(outer)
        except OutOfSockets:
            self.lacked_sockets = self.need is Urgency.CALL
        finally:
            self.ringing = False

    async def _relay(self, outer: Stream) -> None:
        self.intake = Intake(self._backlog, outer[0], self.hang_up)
        with closing(self.intake):
            if inner := await self._meet_dealer():
                await relay(outer, inner, partial(self._read, self.intake))

    async def _meet_dealer(self) -> Stream | None:
        lines: list[socket.socket] = []
        has_called = asyncio.Event()

        def take(line: socket.socket, _: str) -> None:
            port.close()
            lines.append(line)
            has_called.set()

        try:
            with closing(port := Port(LOOPBACK, 0, take)):
                if not self._on_answer(self, f"tcp://{LOOPBACK}:{port.number}"):
                    return None
                await has_called.wait()
            return await streams_on(lines.pop())
        finally:
            for line in lines:
                line.close()

    async def _read(self, intake: Intake) -> bytes:
        piece = await intake.read()
        await self._listening.wait()
        return piece
