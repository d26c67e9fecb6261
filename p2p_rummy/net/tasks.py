"""Background tasks that end with their owner, and whose failures are not lost."""

import asyncio
from collections.abc import Coroutine
from typing import Any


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
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            self._failure = self._failure or task.exception()


class Budget:
    """A token bucket: `rate` a second, and at most `burst` saved up."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, 0.0

    def spend(self, amount: float, now: float) -> float:
        """The seconds by which this overdraws it."""
        self._left = min(self._burst, self._left + (now - self._at) * self._rate) - amount
        self._left, self._at = max(self._left, -self._burst), now
        return max(-self._left / self._rate, 0.0)
