"""The standard streams, made safe once, so that no print has to think about them."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from p2p_rummy.errors import RummyError
from p2p_rummy.words.messages import say
from p2p_rummy.words.shell import CommandLine


class OutputLost(OSError):
    """Standard output can no longer be written.

    It is not a RummyError, because the menu would try to show one of those and carry on unseen.
    """


class _Outlet(io.RawIOBase):
    """An outlet writes to the device under a stream.

    If a write fails, it raises OutputLost if the stream is `needed`, and otherwise drops the data.
    """

    def __init__(self, stream: TextIO, needed: bool) -> None:
        self._stream, self.needed = stream, needed
        # Under `python -u` the buffer is the raw device itself.
        self._device: Any = getattr(stream.buffer, "raw", stream.buffer)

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
    """Return the stream's own encoding, or on Windows UTF-8 unless PYTHONIOENCODING is set.

    Python gives a pipe or a file on Windows the old code page, which has no suit symbols.
    """
    is_chosen = sys.platform != "win32" or "PYTHONIOENCODING" in os.environ
    return stream.encoding if is_chosen else "utf-8"


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Make the standard streams safe to use inside the block.

    A closed stream becomes the null device. A broken stdout ends the program, but a broken stderr
    does not.
    """
    # Opened in this order, each closed stream gets its usual descriptor back. Otherwise a game's
    # file could be given that descriptor.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=_encoding_of(sys.stdin), errors="replace")
    outlet = _Outlet(sys.stdout, needed=True)
    sys.stdout = stdout = outlet.as_text()
    sys.stderr = _Outlet(sys.stderr, needed=False).as_text()
    try:
        try:
            yield
        finally:
            stdout.flush()
    except OutputLost as error:
        if error.errno == errno.EPIPE:  # The reader has stopped reading, as `head` does.
            sys.exit(1)
        raise RummyError(
            say(
                "Can't write to standard output: {cause}. Send it somewhere else. "
                "If a game had begun, it is saved: take your seat again with '{command}'.",
                cause=error.strerror,
                command=CommandLine("resume"),
            )
        ) from None
    finally:
        outlet.needed = False  # Otherwise Python's own last flush would fail, with exit code 120.
