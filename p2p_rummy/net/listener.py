"""The one port that a machine opens.

CURVE needs the server's key before it connects, and an address typed by hand comes with none. So
the listener answers a question mark with the table's advert, which holds the key, and passes
ZeroMQ's greeting on to the real socket on loopback. It is also where connections are limited,
which ZeroMQ can't do.
"""

import asyncio
import errno
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from p2p_rummy.errors import NetworkError
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.net.addresses import DEFAULT_PORT
from p2p_rummy.net.port import Port, streams_on
from p2p_rummy.net.relay import IDLE_S, Stream
from p2p_rummy.net.sockets import Lease, OutOfSockets, Urgency
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.messages import WIRE, Advert, OtherVersion, pack, unpack
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.viewer import viewer

PORTS_TRIED = 32
MAX_CONNECTIONS, MAX_CONNECTIONS_PER_HOST = 128, 48
_READ_AHEAD_BYTES = 8 * 1024  # Once asyncio holds twice this much from a caller, it stops reading.
_SOCKETS_A_CALLER = 3  # Its own line, and both ends of the one that takes it on to ZeroMQ.
_ASK, _ZMTP = b"?", b"\xff"


class Listener:
    def __init__(
        self,
        put_through: Callable[[Stream, bytes], Awaitable[None]],
        advert: Callable[[], Advert | None],
        tasks: Tasks,
        on_outdated: Callable[[str], None] = lambda host: None,
    ) -> None:
        """Make a listener whose port is not open yet.

        `put_through` takes over a caller who speaks ZeroMQ, and is given the bytes that showed it.
        `on_outdated` is told the host of each earlier release that asks for the advert.
        """
        self._put_through, self._advert, self._tasks = put_through, advert, tasks
        self._on_outdated = on_outdated
        self._callers: Counter[str] = Counter()
        self._port: Port | None = None

    def open(self, interface: str | None, port: int | None) -> int:
        ports = (
            [port] if port is not None else [*range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED), 0]
        )
        for candidate in ports:
            try:
                self._port = Port(interface or "0.0.0.0", candidate, self._accept)
            except OSError as error:
                is_in_use = error.errno == errno.EADDRINUSE
                continue
            return self._port.number
        if is_in_use:
            cause = say("Port {port} is in use.", port=ports[0])
        else:
            cause = say("Port {port} can't be opened.", port=ports[0])
        cure = say("Choose another --port, or leave it out.")
        raise NetworkError(sentences(cause, viewer().types and cure))

    def close(self) -> None:
        if self._port:
            self._port.close()

    def _accept(self, line: socket.socket, host: str) -> None:
        if (
            self._callers.total() >= MAX_CONNECTIONS
            or self._callers[host] >= MAX_CONNECTIONS_PER_HOST
        ):
            line.close()
            return
        try:
            lease = Lease(_SOCKETS_A_CALLER, Urgency.STRANGER)
        except OutOfSockets:
            line.close()
            return
        unanswered = [line]

        # A task that is cancelled before its first step never reaches a `finally` of its own.
        def ended(_: object) -> None:
            self._callers -= Counter([host])
            lease.close()
            if unanswered:
                line.close()

        async def serve() -> None:
            with suppress(OSError):
                await self._serve(await streams_on(unanswered.pop(), _READ_AHEAD_BYTES), host)

        self._callers[host] += 1
        self._tasks.start(serve()).add_done_callback(ended)

    async def _serve(self, caller: Stream, host: str) -> None:
        reader, writer = caller
        with closing(writer):
            async with asyncio.timeout(IDLE_S):
                first = await reader.read(2)
            if first.startswith(_ASK) and (advert := self._advert()):
                writer.write(pack(advert) + b"\n")
                if first < _ASK + bytes([WIRE]):  # It gives a lower wire, or none.
                    self._on_outdated(host)
            elif first.startswith(_ZMTP):
                await self._put_through(caller, first)


async def read_advert(
    address: str, timeout_s: float = 2.0, on_connected: Callable[[], None] = lambda: None
) -> Advert | None:
    """Return the advert of the table at this address, or None if no table answers.

    Raise `OtherVersion` if the table speaks a version that this program does not, and
    `OutOfSockets` if it can't be called from here just now.
    """
    host, _, port = address.partition(":")
    lease = Lease(1, Urgency.STRANGER)
    try:
        async with asyncio.timeout(timeout_s):
            reader, writer = await asyncio.open_connection(host, int(port), limit=8192)
            try:
                on_connected()
                writer.write(_ASK + bytes([WIRE]))
                advert = unpack((await reader.readline()).removesuffix(b"\n"))
            finally:
                writer.close()
    except OtherVersion:
        raise
    except (OSError, ValueError, Malformed):
        return None
    finally:
        lease.close()
    return advert if isinstance(advert, Advert) and advert.id else None
