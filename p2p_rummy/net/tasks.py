"""The event loop, and background tasks that end with their owner and whose failures are kept."""

import asyncio
import signal
import sys
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from p2p_rummy.net.sockets import allow_enough_files

T = TypeVar("T")
# asyncio may allow as few as five. A lender's seats must all resume side by side, or the last would
# come too late to share the checks of a long log, and all other work would queue behind them.
_THREADS = 32


def run_loop(work: Coroutine[Any, Any, T]) -> T:
    """Run the work on a selector loop, which ZeroMQ needs and Windows does not use by default."""
    # The worker takes the GIL back after every curve operation, so it must not wait long for it.
    sys.setswitchinterval(0.001)
    allow_enough_files()
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        return runner.run(_until_terminated(work))


async def _until_terminated(work: Coroutine[Any, Any, T]) -> T:
    """Await the work, and cancel it if the process is asked to terminate.

    The work then unwinds, so that terminals and sockets are closed.
    """
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)
    terminated = []

    def terminate(number: int, _: object) -> None:
        terminated.append(number)
        loop.call_soon_threadsafe(task.cancel)

    # Windows lacks add_signal_handler, and sends SIGBREAK when a window closes.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), terminate)
    try:
        return await task
    except asyncio.CancelledError:
        if terminated:
            raise SystemExit(128 + terminated[0]) from None
        raise


async def to_its_end(work: Coroutine[Any, Any, None]) -> None:
    """Await the work, and let a cancellation take effect only afterwards.

    A guest may be sent away, or the program stopped, just as a table is being left.
    """
    task, cancellation = asyncio.create_task(work), None
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError as error:
            cancellation = error
    task.result()
    if cancellation:
        raise cancellation


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._failure: BaseException | None = None

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def check(self) -> None:
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        while self._running:  # A task may start another as it ends.
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            self._failure = self._failure or task.exception()
