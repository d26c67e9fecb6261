"""The asyncio side of a machine. It only pumps: frames and requests in, frames and snapshots out.

The machine and its folder belong to one worker thread, so that a proof never holds up a screen.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, ExitStack, nullcontext, suppress
from typing import TYPE_CHECKING

from p2p_rummy.net.tasks import to_its_end
from p2p_rummy.node.endpoint import Endpoint
from p2p_rummy.node.errands import running_errands
from p2p_rummy.node.inbox import Inbox
from p2p_rummy.node.thinking import think_safely
from p2p_rummy.node.worker import Worker
from p2p_rummy.peer.effects import Effects, Think
from p2p_rummy.peer.machine import TICK_S, Input
from p2p_rummy.peer.notices import Trouble
from p2p_rummy.peer.requests import Request
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.store.game import forget_former_seats
from p2p_rummy.store.summary import keep_refereed
from p2p_rummy.words.messages import say, sentences

if TYPE_CHECKING:
    from p2p_rummy.node.network import NodeNetwork


_BOT_FAILED = say(
    "A bot met an error of its own, so a plainer move is made for it whenever that happens."
)


class Node:
    """A node runs one machine and its folder. With no `endpoint`, it stays off the network.

    Whatever is `held` for it is let go once it has run.
    """

    def __init__(self, worker: Worker, endpoint: Endpoint | None, held: ExitStack) -> None:
        self._worker, self._endpoint, self._held = worker, endpoint, held
        self._home = worker.home
        self._inbox = Inbox()
        self._events: list[Input] = []
        self._wake = asyncio.Event()
        self._network: NodeNetwork | None = None
        self._failure: Exception | None = None
        self._has_told_of_a_bot = False
        self.log, self.snapshot = worker.folder.log, worker.snapshot

    @property
    def port(self) -> int:
        return self._network.port if self._network else 0

    def request(self, request: Request) -> None:
        self._tell(request)

    async def run(self, on_update: Callable[[Snapshot], object]) -> None:
        """Run the machine until a `Quit`, and give each snapshot to `on_update`.

        Raise `RummyError` if the table turns the machine away, or if the disk fails.
        """
        thread = ThreadPoolExecutor(1, "machine")
        try:
            self._connect()
            on_update(self.snapshot)
            async with self._errands():
                await self._pump(thread, on_update)
        finally:
            await to_its_end(self._leave(thread))
        if self.snapshot.state and self.snapshot.state.ended:
            await asyncio.to_thread(forget_former_seats, self._home, time.time())

    async def _leave(self, thread: ThreadPoolExecutor) -> None:
        with self._held:
            await asyncio.to_thread(thread.shutdown)
            last = Effects()
            try:
                last = self._worker.close()
                self._send(last)
            finally:
                try:
                    if self._network:
                        await self._network.close()
                finally:
                    await asyncio.to_thread(self._worker.folder.close, last.fate)
            if self.snapshot.state:
                await asyncio.to_thread(keep_refereed, self.log, self.snapshot.state)

    def _errands(self) -> AbstractAsyncContextManager[None]:
        endpoint = self._endpoint
        return running_errands(self._home, endpoint.interface) if endpoint else nullcontext()

    def _connect(self) -> None:
        if self._endpoint:
            # Imported late, so that a solo game loads no network library.
            from p2p_rummy.node.network import NodeNetwork

            self._network = NodeNetwork(self._endpoint, self._hear, self._tell)
            self._network.open(self.snapshot)
            if self._network.problem:
                self._tell(Trouble(self._network.problem))

    async def _pump(
        self, thread: ThreadPoolExecutor, on_update: Callable[[Snapshot], object]
    ) -> None:
        loop, tended_at = asyncio.get_running_loop(), 0.0
        while not self.snapshot.stopped:
            self._wake.clear()
            events, self._events = self._events, []
            frames = self._inbox.take(self._worker.takes_one_link_at_a_time)
            work = loop.run_in_executor(thread, self._worker.work, frames, events)
            # If the table is left meanwhile, asyncio would print an error that nobody had fetched.
            work.add_done_callback(lambda done: done.cancelled() or done.exception())
            while True:
                # The links are tended even while the worker is busy with a long proof.
                if self._network and time.monotonic() - tended_at > TICK_S / 2:
                    tended_at = time.monotonic()
                    self._network.tend(self.snapshot)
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

    def _think(self, think: Think, loop: asyncio.AbstractEventLoop) -> None:
        """Work out a bot's move, and hand it back to the event loop.

        It runs in a thread that nothing waits for: neither a ping nor the program's exit.
        """

        def tell(event: Input) -> None:
            with suppress(RuntimeError):  # The loop may have closed in the meantime.
                loop.call_soon_threadsafe(self._tell, event)

        def tell_once(error: Exception) -> None:
            if not self._has_told_of_a_bot:
                self._has_told_of_a_bot = True
                tell(Trouble(sentences(_BOT_FAILED, self._worker.bugs.write(error))))

        try:
            tell(think_safely(think, tell_once))
        except Exception as error:  # The rules themselves have failed, so nobody could move.
            self._failure = error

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
