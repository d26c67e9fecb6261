"""A sitting's network: its port, its links, and its mDNS record."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from p2p_rummy.net.discovery import Announcement, Discovery
from p2p_rummy.net.links import Links
from p2p_rummy.net.listener import Listener, read_advert
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.machine import Sitting
from p2p_rummy.peer.messages import MAX_ADDRESSES, OtherVersion
from p2p_rummy.peer.snapshot import Snapshot

_ASK_EVERY_S = 1.0


class Network:
    def __init__(
        self,
        sitting: Sitting,
        on_frame: Callable[[bytes, bytes], None],
        on_answer: Callable[[bytes, str], None],
    ) -> None:
        """`on_answer` gets a machine of this table, and which of `sitting.look_at` it is at."""
        self._sitting, self._on_answer, self._tasks = sitting, on_answer, Tasks()
        interface = sitting.options.interface
        self.links = Links(sitting.keyring, interface, self._tasks, on_frame)
        self._gate = Listener(self.links.inner_port, lambda: sitting.sign, self._tasks)
        self._discovery = Discovery(interface, self._tasks, self._found)
        self._players: set[bytes] | None = None  # once play has begun
        self._peers: object = None
        self._searching = True
        self.port = 0

    @property
    def problem(self) -> str:
        return self._discovery.problem

    async def open(self) -> None:
        sitting = self._sitting
        if sitting.folder.seat:  # a watcher only dials
            self.port = await self._gate.open(sitting.options.interface, sitting.options.port)
            self._discovery.announce(sitting.id, sitting.keyring.link, sitting.title, self.port)
        for address in sitting.look_at:
            self._tasks.start(self._keep_asking(address))
        await self.tend(None)

    async def tend(self, snapshot: Snapshot | None) -> None:
        self._tasks.check()
        sitting = self._sitting
        state = snapshot.state if snapshot else None
        if state and self._players is None:
            self._players = {player.link for player in state.charter.players}
            self.links.keep_only(self._players)
            for record in self._discovery.found.values():
                self._found(record)
        if sitting.peers is not self._peers:
            self._peers = sitting.peers
            for link, addresses in sitting.peers.items():
                self.links.want(link, addresses)
        self.links.tend()
        wanted = {state.charter.player(s).link for s in state.seats} if state else sitting.peers
        lacking = any(not self.links.is_up(link) for link in wanted if link != sitting.keyring.link)
        self._searching = lacking or state is None
        await self._discovery.tend(self._searching)
        hosts = self._discovery.hosts[:MAX_ADDRESSES] if self.port else []
        sitting.addresses = tuple(f"{host}:{self.port}" for host in hosts)

    async def close(self) -> None:
        self._gate.close()
        await self.links.close()
        await self._tasks.close()
        await self._discovery.close()

    def _found(self, record: Announcement) -> None:
        if self._belongs(record.table, record.link):
            self.links.want(record.link, record.addresses)

    async def _keep_asking(self, address: str) -> None:
        while True:
            with suppress(OtherVersion):  # which can't be this table
                sign = await read_advert(address) if self._searching else None
                if sign and self._belongs(sign.id, sign.link):
                    self._on_answer(sign.link, address)
            await asyncio.sleep(_ASK_EVERY_S)

    def _belongs(self, table: str, link: bytes) -> bool:
        """Whether this may be another machine of this table."""
        seated = not self._players or link in self._players
        return seated and table == self._sitting.id and link != self._sitting.keyring.link
