"""Encrypted links to other machines, known by their keys and used in both directions.

A send is never trusted to arrive, and never waits. A route that falls silent is replaced.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial

import zmq
import zmq.asyncio
from zmq.utils import z85

from p2p_rummy.errors import NetworkError
from p2p_rummy.net.addresses import dialable
from p2p_rummy.net.backlog import FRAMES_AHEAD, MAX_FRAME_BYTES, Backlog, Intake
from p2p_rummy.net.budget import Budget
from p2p_rummy.net.call import Call
from p2p_rummy.net.listener import MAX_CONNECTIONS
from p2p_rummy.net.relay import PARTING_S
from p2p_rummy.net.sockets import Lease, Urgency
from p2p_rummy.net.switchboard import Switchboard
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.messages import MAX_ADDRESSES
from p2p_rummy.words.messages import say

_QUIET_S = 1.2  # An empty frame goes out after this long with nothing sent.
_SILENT_S = 2.0  # A machine is dialled again after this much silence.
_DEAD_S = 6.0  # A route is dropped after this much silence. A slow handshake has as long.
_DIAL_EVERY_S = 0.9
_MAX_DIALLED = 32  # At most this many machines are dialled.
_MAX_RINGING, _MAX_OUTGOING = 48, 24
_FRAMES_PER_S, _BURST_FRAMES = 1000, 2000
_LINGER_MS = 300
_SOCKETS_AT_REST = 9  # ZeroMQ has eight for its two threads and two sockets, and a port has one.


@dataclass
class _Route:
    link: bytes
    socket: zmq.asyncio.Socket
    envelope: tuple[bytes, ...]  # For an incoming connection, this holds the ROUTER's id for it.
    heard_at: float
    intake: Intake | None = None
    call: Call | None = None  # Only an outgoing route has a call.
    reader: asyncio.Task[None] | None = None  # Only an outgoing route has a reader of its own.
    up: bool = False
    sent_at: float = 0.0
    budget: Budget = field(default_factory=lambda: Budget(_FRAMES_PER_S, _BURST_FRAMES))


class Links:
    def __init__(
        self,
        keyring: Keyring,
        interface: str | None,
        tasks: Tasks,
        on_frame: Callable[[bytes, bytes], None],
        reached_otherwise: Container[bytes] = (),
    ) -> None:
        """Open the ZeroMQ sockets. Raise `NetworkError` with no room for them, or no encryption.

        `on_frame` gets the link and the frame. An empty frame says that a new route is up. A link
        is not dialled while it is `reached_otherwise`.
        """
        if not zmq.has("curve"):
            raise NetworkError(
                say(
                    "This pyzmq was built without CURVE encryption. Install its wheel: "
                    "pip install --force-reinstall --only-binary pyzmq pyzmq"
                )
            )
        self._lease = Lease(_SOCKETS_AT_REST, Urgency.SEAT)
        self._keyring, self._interface = keyring, interface
        self._reached_otherwise = reached_otherwise
        self._tasks, self._on_frame = tasks, on_frame
        self._clock = asyncio.get_running_loop().time
        self._routes: dict[object, _Route] = {}
        self._best: dict[bytes, _Route] = {}  # Each link's best route is the one last heard from.
        self._addresses: dict[bytes, list[str]] = {}
        self._dialled_at: dict[bytes, float] = {}
        self._calls: list[Call] = []
        self._is_closed = False
        self.has_lacked_sockets = False  # A machine could not be called, for want of them.
        self.backlog = Backlog()
        self._context = zmq.asyncio.Context()
        self._zap = self._context.socket(zmq.REP)
        self._zap.bind("inproc://zeromq.zap.01")
        self._router = self._socket(zmq.ROUTER)
        self._router.curve_server = True
        self._router.router_mandatory = True
        self._router.bind("tcp://127.0.0.1:*")
        port = int(self._router.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        self.switchboard = Switchboard(port, self.backlog)
        self._readers = [tasks.start(self._name_callers()), tasks.start(self._listen())]

    def is_up(self, link: bytes) -> bool:
        is_heard = link in self._best and self._clock() - self._best[link].heard_at < _SILENT_S
        return is_heard or link in self._reached_otherwise

    def want(self, link: bytes, addresses: Iterable[str]) -> None:
        """Keep a route to this machine, which may be at these addresses or at the known ones."""
        known = self._addresses.get(link, [])
        new = [a for a in dialable(addresses, self._interface) if a not in known]
        if new and link != self._keyring.link and (known or len(self._addresses) < _MAX_DIALLED):
            self._addresses[link] = (new + known)[: 2 * MAX_ADDRESSES]
            self._dial(link, new)

    def set_players(self, links: Collection[bytes]) -> None:
        """Forget the addresses of all but these machines, and keep room for them in the backlog."""
        self._addresses = {link: self._addresses[link] for link in links if link in self._addresses}
        self.backlog.players = links

    def send(self, link: bytes, frame: bytes) -> None:
        if route := self._best.get(link):
            self._send(route, frame)

    def tend(self) -> None:
        now = self._clock()
        self.has_lacked_sockets |= any(call.lacked_sockets for call in self._calls)
        self._calls = [call for call in self._calls if not call.task.done()]
        for key, route in list(self._routes.items()):
            if now - route.heard_at > _DEAD_S:
                self._drop(key)
        for route in self._best.values():
            if now - route.sent_at > _QUIET_S:
                self._send(route, b"")
        for link, addresses in self._addresses.items():
            if now - self._dialled_at.get(link, 0.0) >= _DIAL_EVERY_S:
                self._dial(link, addresses)

    async def close(self) -> None:
        """Close every route, giving the last frames a moment to leave through their relays."""
        self._is_closed = True
        # No task may touch a socket that has closed, and cancelling takes effect before its next
        # step. So nothing is awaited until every socket is closed, and none is opened after that.
        for reader in self._readers:
            reader.cancel()
        for call in self._calls:
            if call.ringing:
                call.hang_up()
        relays = [route.call.task for route in self._routes.values() if route.call]
        for key, route in list(self._routes.items()):
            self._drop(key, _LINGER_MS if route.up else 0)
        self._router.close(_LINGER_MS)
        self._zap.close(0)
        with closing(self._lease):
            await asyncio.to_thread(self._context.term)
        await asyncio.sleep(0.05)  # The listener's relays get their moment here.
        if relays:
            await asyncio.wait(relays, timeout=PARTING_S)

    def _socket(self, kind: int) -> zmq.asyncio.Socket:
        socket = self._context.socket(kind)
        socket.linger = 0
        socket.maxmsgsize = MAX_FRAME_BYTES
        socket.rcvhwm = 16
        socket.sndhwm = 256
        socket.curve_secretkey = z85.encode(self._keyring.link_secret)
        socket.curve_publickey = z85.encode(self._keyring.link)
        return socket

    def _dial(self, link: bytes, addresses: Iterable[str]) -> None:
        """Call all these addresses at once, unless the link is up.

        Only the machine with the right key gets through the handshake.
        """
        if self.is_up(link) or self._is_closed:
            return
        self._dialled_at[link] = self._clock()
        for address in addresses:
            ringing = [call for call in self._calls if call.ringing]
            if len(ringing) >= _MAX_RINGING:
                ringing[0].hang_up()
            need = (
                Urgency.SPARE
                if any(call.address == address for call in self._calls)
                else Urgency.CALL
            )
            on_answer = partial(self._connect, link)
            self._calls.append(Call(address, need, self.backlog, self._tasks, on_answer))

    def _connect(self, link: bytes, call: Call, endpoint: str) -> bool:
        if self.is_up(link) or self._is_closed:
            return False  # Another call was quicker, or it is too late.
        self._make_room()
        lease = Lease(1, call.need)  # The DEALER may outlast its call.
        try:
            socket = self._socket(zmq.DEALER)
        except zmq.ZMQError:
            lease.close()
            return False  # There are no sockets left for now.
        socket.curve_serverkey = z85.encode(link)
        socket.reconnect_ivl = -1
        socket.connect(endpoint)
        route = self._routes[socket] = _Route(link, socket, (), self._clock(), call.intake, call)
        route.reader = self._tasks.start(self._read(route))
        route.reader.add_done_callback(lambda _: lease.close())
        self._send(route, b"")
        return True

    def _make_room(self) -> None:
        """Drop an outgoing route if there is no room for one more.

        The machine with the most routes loses one, so that it can't crowd out the rest.
        """
        outgoing = [route for route in self._routes.values() if route.call]
        if len(outgoing) >= _MAX_OUTGOING:
            held = Counter(route.link for route in outgoing)
            self._drop(max(outgoing, key=lambda r: (held[r.link], not r.up, -r.heard_at)).socket)

    def _drop(self, key: object, linger_ms: int = 0) -> None:
        route = self._routes.pop(key)
        if route.call and route.reader:
            route.reader.cancel()
            route.socket.close(linger_ms)
            if linger_ms:
                route.call.stop_listening()
            else:
                route.call.hang_up()
        if self._best.get(route.link) is route:
            del self._best[route.link]

    def _send(self, route: _Route, frame: bytes) -> None:
        route.sent_at = self._clock()
        # With DONTWAIT the future is done at once. A full queue or a lost route drops the frame.
        with suppress(zmq.ZMQError):
            sent = route.socket.send_multipart([*route.envelope, frame], zmq.DONTWAIT)
            asyncio.ensure_future(sent).result()

    async def _name_callers(self) -> None:
        """Let every caller connect, and have its frames marked with its key (ZeroMQ's RFC 27).

        pyzmq's own authenticator is not used. It closes its socket while the selector holds it,
        which Windows takes for an error.
        """
        while True:
            version, request, *_, key = await self._zap.recv_multipart()
            await self._zap.send_multipart([version, request, b"200", b"", z85.encode(key), b""])

    async def _listen(self) -> None:
        """Read the ROUTER, taking all that the relays have let through before their next turn.

        Otherwise callers who hang up at once could leave frames faster than they are taken.
        """
        while True:
            for _ in range(2 * FRAMES_AHEAD * MAX_CONNECTIONS):
                envelope, *frames = await self._router.recv_multipart(copy=False)
                self._take(envelope.bytes, frames)
            await asyncio.sleep(0)  # A socket that is always ready must not starve the rest.

    def _take(self, envelope: bytes, frames: list[zmq.Frame]) -> None:
        link = z85.decode(str(frames[0].get("User-Id")).encode())
        route = self._routes.get((envelope, link))
        intake = route.intake if route else self.switchboard.intake_of(frames[0])
        if intake:
            intake.delivered(link, len(frames))
        if not route and len(self._routes) < 8 * MAX_CONNECTIONS:
            route = _Route(link, self._router, (envelope,), self._clock(), intake)
            self._routes[envelope, link] = route
        if route and len(frames) == 1:
            self._hear(route, frames[0].bytes)

    async def _read(self, route: _Route) -> None:
        while True:
            frame = await route.socket.recv()
            if route.socket.rcvmore:
                return self._drop(route.socket)
            if route.intake:
                route.intake.delivered(route.link, 1)
            self._hear(route, frame)
            await asyncio.sleep(0)

    def _hear(self, route: _Route, frame: bytes) -> None:
        route.heard_at = self._clock()
        self._best[route.link] = route
        if not route.up:
            route.up = True
            if route.envelope:
                self._send(route, b"")
            self._on_frame(route.link, b"")
        if frame and not route.budget.spend(1, route.heard_at):
            self._on_frame(route.link, frame)
