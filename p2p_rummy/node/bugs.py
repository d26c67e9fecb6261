"""Errors of the program's own that a node outlives. They are written down, to be reported."""

import time
import traceback
from contextlib import suppress

from p2p_rummy.store.home import Home
from p2p_rummy.text import clean
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say

_MOST_WRITTEN = 5


class BugLog:
    def __init__(self, home: Home) -> None:
        self._path, self._written = home.path / "errors.log", 0

    def write(self, error: Exception) -> Part:
        """Return a sentence that says where the details are, or "" if they couldn't be written."""
        with suppress(OSError):
            if self._written < _MOST_WRITTEN:
                with self._path.open("a", encoding="utf-8", errors="replace") as log:
                    log.write(f"{time.ctime()}\n{''.join(traceback.format_exception(error))}\n")
                self._written += 1
        return (
            say("The details are in {path}.", path=clean(str(self._path))) if self._written else ""
        )
