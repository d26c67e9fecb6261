"""A record of when a stand-in played for the person. A review needs it, and the log lacks it."""

import json
import math
from contextlib import suppress
from pathlib import Path

import msgspec

from p2p_rummy.facts import Fact
from p2p_rummy.store.files import A_GUESTS_FILE, StorageError, read_saved, replace_file, shown
from p2p_rummy.store.home import check_version
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.messages import say

_FILE = "stand-in.json"
_VERSION = 1
_MAX_BYTES = 1024 * 1024


class _Spells(msgspec.Struct, frozen=True, kw_only=True):
    version: int = _VERSION
    seat: int = 0
    # Each pair has the steps at which a spell began and ended. The end is None while it lasts.
    steps: list[tuple[int, int | None]] = []


class StandInRecord:
    """The spells in which a stand-in played are kept in a file beside the log.

    No game depends on the file, so trouble with it stops nothing.
    """

    def __init__(self, log: Path) -> None:
        self._path, self._spells = log.parent / _FILE, _Spells()
        self._may_replace = True
        self.problem: Fact | None = None  # Why the file can't be used, and what to do about it.
        try:
            values = json.loads(read_saved(self._path, _MAX_BYTES) or b"{}")
            check_version(values, _VERSION, self._path)
            self._spells = msgspec.convert(values, _Spells)
        except StorageError as error:
            # What a newer release has written is not damaged, and must be left as it is.
            self.problem, self._may_replace = error.fact, False
        except (msgspec.DecodeError, ValueError, RecursionError):
            told = say("{path} is damaged. Restore it, or delete it.", path=shown(self._path))
            self.problem = Tailored(told, A_GUESTS_FILE)

    def played(self, seat: int, step: int) -> bool:
        steps = self._spells.steps if seat == self._spells.seat else []
        return any(first <= step < (math.inf if last is None else last) for first, last in steps)

    def note(self, seat: int, step: int, is_playing: bool) -> None:
        steps = self._spells.steps
        if not self._may_replace or is_playing == (bool(steps) and steps[-1][1] is None):
            return
        steps = [*steps, (step, None)] if is_playing else [*steps[:-1], (steps[-1][0], step)]
        self._spells = _Spells(seat=seat, steps=steps)
        with suppress(StorageError):
            replace_file(self._path, msgspec.json.encode(self._spells) + b"\n")
