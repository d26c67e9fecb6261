"""Errors that nothing awaits, such as that of a task in the background.

asyncio gives them to the loop's one handler, with which a console ends the program. But everyone
shares the loop. So work that is begun for a page is marked, along with all the tasks and callbacks
that come of it, and its stray errors go to that page alone.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Catcher = Callable[[BaseException], None]
_CATCHER: ContextVar[Catcher | None] = ContextVar("catcher", default=None)


class _Task(asyncio.Task[Any]):
    """Before Python 3.12, a task does not give its context away."""

    def __init__(self, loop: asyncio.AbstractEventLoop, work: Any, **how: Any) -> None:
        super().__init__(work, loop=loop, **how)
        self.catcher = _CATCHER.get()


@contextmanager
def strays_go_to(catcher: Catcher) -> Iterator[None]:
    token = _CATCHER.set(catcher)
    try:
        yield
    finally:
        _CATCHER.reset(token)


@contextmanager
def sorting_strays(unclaimed: Catcher) -> Iterator[None]:
    """Hand marked errors to their catchers, and leave the rest to the loop's present handler.

    A future that is no task can't be traced to anyone, so its error goes to `unclaimed`.
    """
    loop = asyncio.get_running_loop()
    handler, factory = loop.get_exception_handler(), loop.get_task_factory()

    def sort(_: object, context: dict[str, Any]) -> None:
        future, handle = context.get("future"), context.get("handle")
        if isinstance(future, asyncio.Task):
            catcher = future.catcher if isinstance(future, _Task) else None
        elif future:
            catcher = unclaimed
        else:
            # Before Python 3.12, a callback's context has been left by the time it is reported.
            catcher = getattr(handle, "_context", {}).get(_CATCHER) or _CATCHER.get()
        # A listening socket that is short of file descriptors recovers by itself.
        if catcher and (error := context.get("exception")) and "socket" not in context:
            loop.call_soon_threadsafe(catcher, error)  # The garbage collector runs on any thread.
        elif handler:
            handler(loop, context)
        else:
            loop.default_exception_handler(context)

    loop.set_exception_handler(sort)
    loop.set_task_factory(_Task)
    try:
        yield
    finally:
        loop.set_exception_handler(handler)
        loop.set_task_factory(factory)
