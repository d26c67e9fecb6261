"""One budget of sockets for the whole process, however many seats it runs.

Windows' select loop fails past 512 sockets, and other systems limit the open files. ZeroMQ may even
abort if it can't open one. So whatever opens sockets first takes a lease on them, counting those
that ZeroMQ and zeroconf open for it. Windows' limit holds everywhere, so all systems behave alike.

Leases are taken and given back on the event loop's thread.
"""

import sys
from contextlib import suppress
from enum import Enum

from p2p_rummy.errors import NetworkError
from p2p_rummy.words.messages import say, say_n, sentences
from p2p_rummy.words.viewer import viewer

_SELECTABLE = 512
_KEPT_BACK = 128  # The pages of a lender, and the files of the games, are outside the budget.
_FILES_WANTED = 2048
_leased = 0


class Urgency(Enum):
    """The part of the budget that a lease may fill, so that the less urgent ones fail first."""

    SPARE = 0.5  # One more call to an address that is being called already.
    STRANGER = 0.75  # Anything that others on the network can bring about: a caller, or a record.
    SEAT = 0.875
    CALL = 1.0


class OutOfSockets(NetworkError):
    def __init__(self) -> None:
        cause = say(
            "This computer has too many network connections open. Try again when someone on this "
            "computer has left their table."
        )
        limit = say_n(
            "The system allows only {count} open file, which 'ulimit -n' can raise.",
            "The system allows only {count} open files, which 'ulimit -n' can raise.",
            _limit(),
        )
        super().__init__(sentences(cause, _limit() < _SELECTABLE and viewer().types and limit))


class Lease:
    """Room for `count` sockets until `close`. Making one raises `OutOfSockets` if there is none."""

    def __init__(self, count: int, urgency: Urgency) -> None:
        global _leased
        limit = _limit()
        if _leased + count > urgency.value * (limit - min(_KEPT_BACK, limit // 3)):
            raise OutOfSockets
        _leased += count
        self._count = count

    def close(self) -> None:
        global _leased
        _leased -= self._count
        self._count = 0


def allow_enough_files() -> None:
    """Raise the limit on open files as far as the system allows. macOS starts with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _limit() -> int:
    if sys.platform != "win32":
        import resource

        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if files != resource.RLIM_INFINITY:
            return min(files, _SELECTABLE)
    return _SELECTABLE
