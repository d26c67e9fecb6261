"""The asyncio side of a sitting. It only pumps: frames and wishes in, frames and snapshots out."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from p2p_rummy.errors import IllegalMove
from p2p_rummy.node.inbox import Inbox
from p2p_rummy.peer.effects import Notice
from p2p_rummy.peer.lobby.guest import TurnedAway
from p2p_rummy.peer.machine import TICK_S, Sitting
from p2p_rummy.peer.snapshot import Snapshot

if TYPE_CHECKING:
    from p2p_rummy.node.network import Network

Wish = Callable[[Sitting], None]


class Node:
    def __init__(self, sitting: Sitting, on_update: Callable[[Snapshot], None]) -> None:
        self._sitting, self._on_update = sitting, on_update
        self._inbox = Inbox()
        self._wishes: list[Wish] = []
        self._wake = asyncio.Event()
        self._stop_at: float | None = None
        self._wiring: Network | None = None
        self.snapshot = Snapshot(sitting.id, sitting.folder.log)

    @property
    def port(self) -> int:
        return self._wiring.port if self._wiring else 0

    def do(self, wish: Wish) -> None:
        """Have the worker do this. If it is an illegal move, a notice says why."""
        self._wishes.append(wish)
        self._wake.set()

    def stop(self, serve_s: float = 0.0) -> None:
        """End `run`. A finished game is first served to those who lack it, for at most so long."""
        if self._stop_at is None:
            self._stop_at = time.monotonic() + serve_s
            self._wake.set()

    async def run(self) -> None:
        """Raises RummyError if the table turns this machine away, or the disk fails."""
        worker = ThreadPoolExecutor(1, "sitting")
        table_is_gone = False
        try:
            await self._connect()
            await self._pump(worker)
        except TurnedAway as error:
            # Otherwise a seat that signed the charter is kept: the game may have begun.
            table_is_gone = error.reason != "silent"
            raise
        finally:
            await asyncio.to_thread(worker.shutdown)
            self._send(self._sitting.leave_lobby())
            if self._wiring:
                await self._wiring.close()
            self._sitting.folder.close(forget_seat=self.snapshot.done or table_is_gone)

    async def _connect(self) -> None:
        if self._sitting.online:
            from p2p_rummy.node.network import Network  # a solo game loads no network library

            self._wiring = Network(self._sitting, self._hear, self._found)
            await self._wiring.open()
            if self._wiring.problem:
                self._sitting.effects.notices.append(Notice("alert", self._wiring.problem))
        self._on_update(self.snapshot)

    async def _pump(self, worker: ThreadPoolExecutor) -> None:
        loop, tended_at = asyncio.get_running_loop(), 0.0
        while True:
            self._wake.clear()
            work = loop.run_in_executor(worker, self._work, self._inbox.take(), self._wishes)
            self._wishes = []
            while True:
                # The links are tended even while the worker is busy with a long proof.
                if self._wiring and time.monotonic() - tended_at > TICK_S / 2:
                    tended_at = time.monotonic()
                    await self._wiring.tend(self.snapshot)
                if (await asyncio.wait([work], timeout=TICK_S))[0]:
                    break
            sends, self.snapshot, due = work.result()
            self._send(sends)
            self._on_update(self.snapshot)
            now = time.monotonic()
            stopping = self._stop_at is not None and (self.snapshot.settled or now >= self._stop_at)
            if stopping and not self._wishes:
                return
            if not self._inbox and due > now:
                with suppress(TimeoutError):
                    async with asyncio.timeout(due - now):
                        await self._wake.wait()

    def _work(
        self, frames: list[tuple[bytes, bytes]], wishes: list[Wish]
    ) -> tuple[list[tuple[bytes, bytes]], Snapshot, float]:
        sitting = self._sitting
        for wish in wishes:
            try:
                wish(sitting)
            except IllegalMove as error:
                sitting.effects.notices.append(Notice("refused", str(error)))
        for link, frame in frames:
            sitting.hear(link, frame, time.monotonic())
        due = sitting.advance(time.monotonic())
        sends: list[tuple[bytes, bytes]] = []
        return sends, sitting.flush(lambda link, frame: sends.append((link, frame))), due

    def _send(self, sends: list[tuple[bytes, bytes]]) -> None:
        if self._wiring:
            for link, frame in sends:
                self._wiring.links.send(link, frame)

    def _found(self, link: bytes, address: str) -> None:
        self.do(lambda sitting: sitting.found(link, address))

    def _hear(self, link: bytes, frame: bytes) -> None:
        self._inbox.put(link, frame)
        self._wake.set()
