"""Doing a check once for all the seats of a process.

A lender runs a machine for each guest, and they all check the same bytes against the same log.
While a `sharing` block is open, a function marked `once` is run by the first thread that asks. Any
other that asks the same waits for that result, or is given it later.

Only pure functions of public values are marked, so a remembered result is the one that a fresh call
would give, and the time that a call takes shows nothing secret. A key holds the inputs themselves,
or their labelled SHA-256, on which the chain of the log relies too. An exception is never
remembered: whatever is refused by one is examined afresh by each who asks.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from threading import Lock, RLock
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# That holds the checks of some fifteen hands at a table of eight, with four packs.
MAX_BYTES = 64 * 1024 * 1024
_BYTES_EACH = 400


class _Results:
    """The results that were last asked for, as many as fit `MAX_BYTES`."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._known: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._being_worked_out: dict[Hashable, Lock] = {}
        self._size = 0

    def get(self, key: Hashable, size: int, work: Callable[[], Any]) -> Any:
        while True:
            with self._lock:
                if known := self._known.get(key):
                    self._known.move_to_end(key)
                    return known[0]
                if not (theirs := self._being_worked_out.get(key)):
                    ours = self._being_worked_out[key] = Lock()
                    ours.acquire()
                    break
            with theirs:
                pass  # If their work raised, the next round makes it ours.
        try:
            result = work()
            self._keep(key, result, size)
            return result
        finally:
            with self._lock:
                del self._being_worked_out[key]
            ours.release()

    def _keep(self, key: Hashable, result: Any, size: int) -> None:
        with self._lock:
            self._known[key] = result, size
            self._size += size
            while self._size > MAX_BYTES:
                self._size -= self._known.popitem(last=False)[1][1]


_sharers_lock = RLock()  # The collector may close a forgotten block, in any thread at any time.
_sharers = 0
_results: _Results | None = None


@contextmanager
def sharing() -> Iterator[None]:
    """Remember results, in every thread, until the last such block has closed."""
    global _sharers, _results
    with _sharers_lock:
        _sharers, _results = _sharers + 1, _results or _Results()
    try:
        yield
    finally:
        with _sharers_lock:
            _sharers -= 1
            _results = _results if _sharers else None


def once(
    describe: Callable[..., tuple[Hashable, int]],
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Mark a pure function, whose result nobody changes.

    `describe` takes the same arguments. It returns a key that fixes the result, and about how many
    bytes the key and the result take.
    """

    def mark(work: Callable[P, T]) -> Callable[P, T]:
        @wraps(work)
        def shared(*args: P.args, **kwargs: P.kwargs) -> T:
            if not (results := _results):
                return work(*args, **kwargs)
            key, size = describe(*args, **kwargs)
            result: T = results.get((work, key), _BYTES_EACH + size, partial(work, *args, **kwargs))
            return result

        return shared

    return mark
