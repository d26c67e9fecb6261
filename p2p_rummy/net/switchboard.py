"""Incoming connections on their way to the one ROUTER, and which of them a frame came by."""

import asyncio
import socket
from contextlib import closing

import zmq

from p2p_rummy.net.backlog import GREETING_BYTES, Backlog, Intake
from p2p_rummy.net.budget import Budget
from p2p_rummy.net.relay import Stream, relay

_BYTES_PER_S, _BURST_BYTES = 256 * 1024, 4 * 1024 * 1024


class Switchboard:
    """The switchboard relays each caller to the ROUTER, which listens at `port` on loopback."""

    def __init__(self, port: int, backlog: Backlog) -> None:
        self._port, self._backlog = port, backlog
        # Each intake is kept by the address from which the ROUTER sees its connection come.
        self._intakes: dict[object, Intake] = {}

    async def put_through(self, outer: Stream, first: bytes) -> None:
        """Relay a caller until it ends. `first` is what has been read of its greeting."""
        clock, budget = asyncio.get_running_loop().time, Budget(_BYTES_PER_S, _BURST_BYTES)
        inner = await asyncio.open_connection("127.0.0.1", self._port)
        inner[1].write(first)
        address = inner[1].get_extra_info("sockname")
        intake = Intake(
            self._backlog, outer[0], inner[1].transport.abort, GREETING_BYTES - len(first)
        )

        async def read() -> bytes:
            piece = await intake.read()
            if pause := budget.spend(len(piece), clock()):
                await asyncio.sleep(pause)
            return piece

        self._intakes[address] = intake
        try:
            with closing(intake):
                await relay(outer, inner, read)
        finally:
            if self._intakes.get(address) is intake:  # A later caller may have the address by now.
                del self._intakes[address]

    def intake_of(self, frame: zmq.Frame) -> Intake | None:
        """Return the connection by which the ROUTER got this frame, or None if that has ended.

        ZeroMQ tells only which of its own sockets it read, and the system knows who is at the other
        end. A socket's number may be used again once it has closed, but the frames that it left
        behind are delivered before a new caller can get through a handshake.
        """
        try:
            borrowed = socket.socket(fileno=int(frame.get(zmq.SRCFD)))
        except (OSError, zmq.ZMQError):
            return None
        try:
            return self._intakes.get(borrowed.getpeername())
        except OSError:
            return None
        finally:
            borrowed.detach()
