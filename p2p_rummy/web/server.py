"""The HTTP server, and every check on who gets in.

An address has the form `/DOOR/…`. A link is `/DOOR/SECRET`, and the door trades its secret for a
cookie that is good for one seat. The page, its files and its socket are served only with that
cookie.

- `Host` must be the very address and port at which the request arrived. So no name that another
  site controls can be pointed here.
- `Origin` must be this page. So no other site can open the socket with the browser's cookie.
- The owner's door answers only on loopback, and its name is random. A browser sends a cookie to
  every port of a host, and the name keeps it from going to another program's server there.
"""

import asyncio
import errno
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from importlib.resources import files
from ipaddress import ip_address
from typing import Protocol

from aiohttp import hdrs, web

from p2p_rummy.errors import NetworkError
from p2p_rummy.facts import Fact
from p2p_rummy.web.frames.words import filled_in
from p2p_rummy.web.front import usual_viewer
from p2p_rummy.web.messages import MAX_MESSAGE_BYTES
from p2p_rummy.web.strays import strays_go_to
from p2p_rummy.web.visit import PageVisit
from p2p_rummy.words.lines import Part, as_text
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.viewer import Viewer, viewing

FIRST_PORT, _PORTS_TRIED = 47880, 20
MAX_CALLS_A_HOST, MAX_CALLS = 48, 64
_CALL_S = 15.0  # A connection that is not a page's socket is closed after this long.
_COOKIE_S = 400 * 24 * 3600  # No browser keeps a cookie longer.
_SAME_SITE = "Lax"  # no words
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "p2p-rummy",
    "X-Content-Type-Options": "nosniff",
}  # no words
_NO_SEAT = say(
    "This address does not open a seat. Scan the code on the lender's screen again. On your own "
    "computer, use the link that p2p-rummy printed when it started."
)
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Door(Protocol):
    is_for_the_lan: bool

    def admit(self, secret: str, cookie: str) -> str:
        """Return the cookie for someone who has opened a link with this secret, or "" to refuse."""

    def knows(self, cookie: str) -> bool: ...

    def visit(self, cookie: str) -> PageVisit:
        """Return the visit of a cookie that the door knows, and begin it if it has not begun."""

    def viewer(self, cookie: str) -> Viewer: ...


class Server:
    """`why_shut` is given the name of a door that is not open, and a cookie.

    If the caller should try again later it says why, and otherwise returns "".
    """

    def __init__(
        self, on_bug: Callable[[BaseException], None], why_shut: Callable[[str, str], Part]
    ) -> None:
        self.doors: dict[str, Door] = {}
        self.port = 0
        self.has_been_reached = False  # Another machine has called.
        self._on_bug, self._why_shut = on_bug, why_shut
        self._listeners: dict[str, asyncio.Server] = {}
        self._calls: dict[web.RequestHandler, float] = {}  # Each call began at this time.
        self._files = {
            file.name: file.read_bytes()
            for file in files(__package__).joinpath("page").iterdir()
            if file.name.rpartition(".")[2] in _TYPES
        }
        app = web.Application(middlewares=[self._guard], client_max_size=MAX_MESSAGE_BYTES)
        app.router.add_get("/{door}/socket", self._socket)
        app.router.add_get("/{door}/{secret:[A-Za-z0-9_-]+}", self._link)
        app.router.add_get("/{door}/{file:[^/]*}", self._file)
        app.on_response_prepare.append(_add_headers)
        # Anyone nearby can send nonsense, and none of it may be printed over the console.
        silent = logging.Logger("silent", logging.CRITICAL + 1)
        self._runner = web.AppRunner(app, access_log=None, logger=silent, shutdown_timeout=0.5)

    async def open(self, host: str, wanted: int | None, last: int) -> None:
        """Listen at the `wanted` port. With none, try the `last` one and then the usual ones."""
        await self._runner.setup()
        usual = *filter(None, [last]), *range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED)
        for port in usual if wanted is None else [wanted]:
            try:
                self.port = await self._listen(host, port)
                return
            except OSError as error:
                failure = error
        raise NetworkError(_why_not_served(host, port, failure))

    async def listen_at(self, hosts: Collection[str]) -> list[str]:
        """Listen at these local addresses and no others. Return those at which that succeeded."""
        for host in self._listeners.keys() - set(hosts):
            self._listeners.pop(host).close()
        for host in set(hosts) - self._listeners.keys():
            try:
                await self._listen(host, self.port)
            except OSError:
                continue  # The caller tells the lender if no address is left.
        return [host for host in hosts if host in self._listeners]

    async def close(self) -> None:
        await self.listen_at(())
        await self._runner.cleanup()

    def drop_idle_calls(self) -> None:
        for call, began in list(self._calls.items()):
            is_old = time.monotonic() - began > _CALL_S
            if is_old and call.transport:
                call.transport.abort()
            if is_old:
                del self._calls[call]

    async def _listen(self, host: str, port: int) -> int:
        with strays_go_to(self._on_bug):
            listener = await asyncio.get_running_loop().create_server(self._answer, host, port)
        self._listeners[host] = listener
        return int(listener.sockets[0].getsockname()[1])

    def _answer(self) -> web.RequestHandler:
        """Take a call. Past the limits, the oldest call of the host with the most is dropped."""
        assert self._runner.server
        by_host: dict[str, list[web.RequestHandler]] = {}
        for call in self._calls:
            if call.transport and (peer := call.transport.get_extra_info("peername")):
                by_host.setdefault(peer[0], []).append(call)
        most = max(by_host.values(), key=len, default=[])
        if len(most) >= MAX_CALLS_A_HOST or sum(map(len, by_host.values())) >= MAX_CALLS:
            del self._calls[most[0]]
            if most[0].transport:
                most[0].transport.abort()
        if len(self._calls) > 2 * MAX_CALLS:
            self._calls = {c: self._calls[c] for c in self._calls if c.transport}
        self._calls[call := self._runner.server()] = time.monotonic()
        return call

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        here, port = request.get_extra_info("sockname", ("0.0.0.0", 0))
        is_local = ip_address(here).is_loopback and ip_address(request.remote or here).is_loopback
        self.has_been_reached |= request.remote != here
        hosts = [f"{host}:{port}" for host in (here, *["localhost"] * is_local)]
        host = request.headers.get(hdrs.HOST)
        door = self.doors.get(name := request.match_info.get("door", ""))
        is_ours = host in hosts and request.headers.get(hdrs.ORIGIN) in (None, f"http://{host}")
        cookie = request.cookies.get(self._cookie_name, "")
        if is_ours and not door and (why := self._why_shut(name, cookie)):
            raise web.HTTPServiceUnavailable(text=_worded(why))
        if not is_ours or not door or not (is_local or door.is_for_the_lan):
            raise web.HTTPForbidden(text=_worded(_NO_SEAT))
        return await handler(request)

    @property
    def _cookie_name(self) -> str:
        return f"seat-{self.port}"

    def _door_and_cookie(self, request: web.Request) -> tuple[Door, str]:
        return self.doors[request.match_info["door"]], request.cookies.get(self._cookie_name, "")

    async def _link(self, request: web.Request) -> web.Response:
        door, cookie = self._door_and_cookie(request)
        if not (cookie := door.admit(request.match_info["secret"], cookie)):
            raise web.HTTPForbidden(text=_worded(_NO_SEAT))
        path = f"/{request.match_info['door']}/"
        response = web.Response(status=303, headers={hdrs.LOCATION: path})
        response.set_cookie(
            self._cookie_name,
            cookie,
            max_age=_COOKIE_S,
            path=path,
            httponly=True,
            samesite=_SAME_SITE,
        )
        return response

    async def _file(self, request: web.Request) -> web.Response:
        door, cookie = self._door_and_cookie(request)
        name = request.match_info["file"] or "index.html"
        if not door.knows(cookie) or name not in self._files:
            raise web.HTTPForbidden(text=_worded(_NO_SEAT))
        kind = _TYPES[name.rpartition(".")[2]]
        body = self._files[name]
        if name == "index.html":
            with viewing(door.viewer(cookie)):
                body = filled_in(body.decode()).encode()
        return web.Response(body=body, content_type=kind, charset="utf-8")

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        door, cookie = self._door_and_cookie(request)
        if hdrs.ORIGIN not in request.headers or not door.knows(cookie):
            raise web.HTTPForbidden(text=_worded(_NO_SEAT))
        socket = web.WebSocketResponse(
            autoping=False, heartbeat=20, max_msg_size=MAX_MESSAGE_BYTES, compress=False
        )
        await socket.prepare(request)
        self._calls.pop(request.protocol, None)
        try:
            # The cookie may have been taken back during the handshake.
            if door.knows(cookie):
                await door.visit(cookie).serve(socket)
        except Exception as error:
            self._on_bug(error)
        finally:
            # A page that reads nothing would never let the connection close in the usual way.
            if request.transport:
                request.transport.abort()
        return socket


def _worded(refusal: Part) -> str:
    with viewing(usual_viewer()):
        return as_text(refusal)


def _why_not_served(host: str, port: int, error: OSError) -> Fact:
    if error.errno == errno.EADDRINUSE:
        cause = say(
            "The page can't be served at port {port} of {host}: another program is using it.",
            port=port,
            host=host,
        )
    else:
        cause = say(
            "The page can't be served at port {port} of {host}: {error}.",
            port=port,
            host=host,
            error=error.strerror,
        )
    return sentences(cause, say("Close that program, or choose another port with --web-port."))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    here, port = request.get_extra_info("sockname", ("0.0.0.0", 0))
    response.headers.update({k: v.format(host=f"{here}:{port}") for k, v in _HEADERS.items()})
