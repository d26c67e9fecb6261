"""The asyncio side of a machine. It only pumps: frames and requests in, frames and snapshots out.

The machine and its folder belong to one worker thread, so that a proof never holds up a screen.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import TYPE_CHECKING

from p2p_rummy.node.endpoint import Endpoint
from p2p_rummy.node.errands import running_errands
from p2p_rummy.node.inbox import Inbox
from p2p_rummy.peer.effects import Effects, Notice, Think
from p2p_rummy.peer.machine import TICK_S, Input, Machine
from p2p_rummy.peer.requests import Request
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.game import GameFolder, forget_former_seats
from p2p_rummy.store.home import Home
from p2p_rummy.store.people import remember
from p2p_rummy.store.stand_in import StandInRecord
from p2p_rummy.store.summary import keep_refereed

if TYPE_CHECKING:
    from p2p_rummy.node.network import Network


class Node:
    """A node runs one machine and its folder. With no `endpoint`, it stays off the network."""

    def __init__(
        self, machine: Machine, folder: GameFolder, home: Home, endpoint: Endpoint | None
    ) -> None:
        self._machine, self._folder, self._endpoint = machine, folder, endpoint
        self._home = home
        self._inbox = Inbox()
        self._events: list[Input] = []
        self._wake = asyncio.Event()
        self._network: Network | None = None
        self._failure: Exception | None = None
        self.log, self._stand_in = folder.log, StandInRecord(folder.log)
        self.snapshot = machine.first_snapshot(time.monotonic())

    @property
    def port(self) -> int:
        return self._network.port if self._network else 0

    def request(self, request: Request) -> None:
        self._tell(request)

    async def run(self, on_update: Callable[[Snapshot], object]) -> None:
        """Run the machine until a `Quit`, and give each snapshot to `on_update`.

        Raise `RummyError` if the table turns the machine away, or if the disk fails.
        """
        worker = ThreadPoolExecutor(1, "machine")
        try:
            await self._connect()
            on_update(self.snapshot)
            async with self._errands():
                await self._pump(worker, on_update)
        finally:
            await asyncio.to_thread(worker.shutdown)
            last = self._machine.close()
            self._send(last)
            if self._network:
                await self._network.close()
            self._folder.close(last.fate)
            if self.snapshot.state:
                await asyncio.to_thread(keep_refereed, self.log, self.snapshot.state)
        if self.snapshot.state and self.snapshot.state.ended:
            await asyncio.to_thread(forget_former_seats, self._home, time.time())

    def _errands(self) -> AbstractAsyncContextManager[None]:
        endpoint = self._endpoint
        return running_errands(self._home, endpoint.interface) if endpoint else nullcontext()

    async def _connect(self) -> None:
        if self._endpoint:
            # This import is put off, so that a solo game loads no network library.
            from p2p_rummy.node.network import Network

            self._network = Network(self._endpoint, self._hear, self._tell)
            await self._network.open(self.snapshot)
            if self._network.problem:
                self._tell(Notice("alert", self._network.problem))

    async def _pump(
        self, worker: ThreadPoolExecutor, on_update: Callable[[Snapshot], object]
    ) -> None:
        loop, tended_at = asyncio.get_running_loop(), 0.0
        while not self.snapshot.stopped:
            self._wake.clear()
            events, self._events = self._events, []
            work = loop.run_in_executor(worker, self._work, self._inbox.take(), events)
            while True:
                # The links are tended even while the worker is busy with a long proof.
                if self._network and time.monotonic() - tended_at > TICK_S / 2:
                    tended_at = time.monotonic()
                    await self._network.tend(self.snapshot)
                if (await asyncio.wait([work], timeout=TICK_S))[0]:
                    break
            effects, self.snapshot, due = work.result()
            self._send(effects)
            if self._network:
                self._network.advert = self.snapshot.advert
            for think in effects.thinking:
                threading.Thread(target=self._think, args=(think, loop), daemon=True).start()
            on_update(self.snapshot)
            if self.snapshot.turned_away:
                raise self.snapshot.turned_away
            if not self._inbox and not self.snapshot.stopped and due > time.monotonic():
                alarm = loop.call_later(due - time.monotonic(), self._wake.set)
                await self._wake.wait()
                alarm.cancel()
            if self._failure:
                raise self._failure

    def _work(
        self, frames: list[tuple[bytes, bytes]], events: list[Input]
    ) -> tuple[Effects, Snapshot, float]:
        machine = self._machine
        for event in events:
            machine.handle(event, time.monotonic())
        for link, frame in frames:
            machine.hear(link, frame, time.monotonic())
        due = machine.advance(time.monotonic())
        effects = machine.flush()
        snapshot = machine.snapshot(effects, time.monotonic())
        effects.store(self._folder)
        if effects.log and snapshot.state and snapshot.state.ended:
            keep_refereed(self.log, snapshot.state)
        if snapshot.state and snapshot.seat:
            self._stand_in.note(snapshot.seat, snapshot.state.step, snapshot.standing_in)
        if effects.met:
            # Failing to remember the players is no reason to stop a game.
            with suppress(StorageError):
                remember(self._home, effects.met)
        return effects, snapshot, due

    def _think(self, think: Think, loop: asyncio.AbstractEventLoop) -> None:
        """Work out a bot's move, and hand it back to the event loop.

        This runs in a thread that nothing waits for: neither a ping nor the program's exit.
        """
        try:
            thought = think.run()
        except Exception as error:
            self._failure = error
            return
        with suppress(RuntimeError):  # The loop may have closed in the meantime.
            loop.call_soon_threadsafe(self._tell, thought)

    def _send(self, effects: Effects) -> None:
        if self._network:
            for link, frame in effects.sends:
                self._network.send(link, frame)

    def _tell(self, event: Input) -> None:
        self._events.append(event)
        self._wake.set()

    def _hear(self, link: bytes, frame: bytes) -> None:
        self._inbox.put(link, frame)
        self._wake.set()
