"""A machine's network: its port, its links, and its mDNS record. It follows the snapshots."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from p2p_rummy.net.discovery import Announcement
from p2p_rummy.net.interfaces import vpn_addresses
from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import Listener, read_advert
from p2p_rummy.net.lookout import Lookout
from p2p_rummy.net.sockets import OutOfSockets
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.node.endpoint import Endpoint
from p2p_rummy.node.housemates import Housemates
from p2p_rummy.peer.machine import Found, Input, Listening
from p2p_rummy.peer.messages import MAX_ADDRESSES, Advert, OtherVersion
from p2p_rummy.peer.notices import CallerMustUpgrade, Trouble
from p2p_rummy.peer.snapshot import InLobby, Snapshot
from p2p_rummy.words.messages import Message, say

_ASK_EVERY_S = 1.0
_CANNOT_CALL = say(
    "This computer has too many network connections open to call everyone at this table. It keeps "
    "trying. If someone stays out of reach, have a guest of this computer leave another table."
)


class NodeNetwork:
    def __init__(
        self,
        endpoint: Endpoint,
        on_frame: Callable[[bytes, bytes], None],
        on_event: Callable[[Input], None],
    ) -> None:
        self._endpoint, self._on_event, self._tasks = endpoint, on_event, Tasks()
        self._link = endpoint.keyring.link
        self._snapshot: Snapshot = InLobby("", 0.0)
        self._housemates = Housemates(self._link, on_frame)
        self._links = Links(
            endpoint.keyring, endpoint.interface, self._tasks, on_frame, self._housemates
        )
        self.advert: Advert | None = None  # A caller is told this, so it must never lag.
        self._listener = Listener(
            self._links.switchboard.put_through,
            lambda: self.advert,
            self._tasks,
            lambda host: on_event(CallerMustUpgrade(host)),
        )
        self._lookout = Lookout(endpoint.interface, self._found)
        self._discovery = self._lookout.discovery
        self._players: set[bytes] = set()  # The players' links are known once play has begun.
        self._addresses: tuple[str, ...] = ()
        self._searching, self._has_told_of_sockets = True, False
        self.port = 0

    @property
    def problem(self) -> Message | None:
        return self._discovery.problem

    def open(self, snapshot: Snapshot) -> None:
        self._housemates.join(snapshot.table)
        self.advert = snapshot.advert
        if self._endpoint.listens:
            self._listen(snapshot)
        for address in self._endpoint.look_at:
            self._tasks.start(self._keep_asking(address))
        self.tend(snapshot)

    def send(self, link: bytes, frame: bytes) -> None:
        (self._housemates if link in self._housemates else self._links).send(link, frame)

    def tend(self, snapshot: Snapshot) -> None:
        self._tasks.check()
        before, self._snapshot, state = self._snapshot, snapshot, snapshot.state
        if snapshot.state and snapshot.applying and not self.port:
            self._listen(snapshot)
        players = set(state.charter.links) if state else set()
        if players != self._players or snapshot.table != before.table:
            self._players = players
            self._links.set_players(players)
            for record in self._discovery.found.values():
                self._found(record)
        if snapshot.peers != before.peers:
            for link, addresses in snapshot.peers.items():
                self._links.want(link, addresses)
        self._links.tend()
        if self._links.has_lacked_sockets and not self._has_told_of_sockets:
            self._has_told_of_sockets = True
            self._on_event(Trouble(_CANNOT_CALL))
        wanted = {state.charter.player(seat).link for seat in state.seats} if state else set()
        self._searching = not state or not all(map(self._links.is_up, wanted - {self._link}))
        self._lookout.tend(self._searching)
        hosts = self._discovery.hosts[:MAX_ADDRESSES] if self.port else []
        addresses = tuple(f"{host}:{self.port}" for host in hosts)
        if addresses != self._addresses:
            self._addresses, vpn = addresses, vpn_addresses()
            over_vpn = tuple(f"{host}:{self.port}" for host in hosts if host in vpn)
            self._on_event(Listening(addresses, self._discovery.why_offline, over_vpn))

    async def close(self) -> None:
        self._housemates.leave()
        self._listener.close()
        async with AsyncExitStack() as closing:
            closing.push_async_callback(self._lookout.close)
            closing.push_async_callback(self._tasks.close)
            await self._links.close()

    def _listen(self, snapshot: Snapshot) -> None:
        self.port = self._listener.open(self._endpoint.interface, self._endpoint.port)
        self._lookout.announce(snapshot.table, self._link, snapshot.title, self.port)

    def _found(self, record: Announcement) -> None:
        if self._belongs(record.table, record.link):
            self._links.want(record.link, record.addresses)

    async def _keep_asking(self, address: str) -> None:
        while True:
            # A table of another version can't be this one.
            with suppress(OtherVersion, OutOfSockets):
                advert = await read_advert(address) if self._searching else None
                if advert and self._belongs(advert.id, advert.link):
                    self._on_event(Found(advert.link, address))
            await asyncio.sleep(_ASK_EVERY_S)

    def _belongs(self, table: str, link: bytes) -> bool:
        """Tell whether a machine with this table id and link may be another one at this table."""
        seated = not self._players or link in self._players
        return seated and table == self._snapshot.table and link != self._link
