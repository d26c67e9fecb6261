"""The standard streams, made safe once, so that no print has to think about them."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from p2p_rummy.errors import RummyError
from p2p_rummy.text import STRAY_BYTES, Invocation


class OutputLost(OSError):
    """Not a RummyError, which the menu would try to show, and then carry on unseen."""


class _Outlet(io.RawIOBase):
    """Writes to a stream's device. If that fails it raises, or drops what is not `needed`."""

    def __init__(self, stream: TextIO, needed: bool) -> None:
        self._stream, self.needed = stream, needed
        self._device: Any = getattr(stream.buffer, "raw", stream.buffer)  # unbuffered with -u

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def write(self, data: Any) -> int:
        try:
            written: int | None = self._device.write(data)
            if written is None:
                raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        except OSError as error:
            if self.needed:
                raise OutputLost(error.errno, error.strerror) from None
            return len(data)
        return written

    def as_text(self) -> TextIO:
        # A name must not fail on an old code page.
        buffer, encoding = io.BufferedWriter(self), _encoding_of(self._stream)
        return io.TextIOWrapper(buffer, encoding, errors="replace", line_buffering=True)


def _encoding_of(stream: TextIO) -> str:
    """Python gives a pipe or a file on Windows the old code page, which has no suits."""
    is_chosen = sys.platform != "win32" or "PYTHONIOENCODING" in os.environ
    return stream.encoding if is_chosen else "utf-8"


@contextmanager
def guarded_streams() -> Iterator[None]:
    """A closed stream is the null device. A broken stdout ends the program; stderr does not."""
    # In this order each takes its own free descriptor, which a game's file would get otherwise.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=_encoding_of(sys.stdin), errors=STRAY_BYTES)
    outlet = _Outlet(sys.stdout, needed=True)
    sys.stdout = stdout = outlet.as_text()
    sys.stderr = _Outlet(sys.stderr, needed=False).as_text()
    try:
        try:
            yield
        finally:
            stdout.flush()
    except OutputLost as error:
        if error.errno == errno.EPIPE:  # the reader has seen enough, as `head` does
            sys.exit(1)
        raise RummyError(
            f"Can't write to standard output: {error.strerror}. Send it somewhere else. "
            "If a game had begun, it is saved: take your seat again with '",
            Invocation("resume"),
            "'.",
        ) from None
    finally:
        outlet.needed = False  # or Python's own last flush would fail, with exit code 120
