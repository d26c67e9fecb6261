"""The small JSON files of a home, each of which states its version."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from p2p_rummy.store.files import (
    A_GUESTS_FILE,
    StorageError,
    read_saved,
    replace_file,
    shown,
    writing,
)
from p2p_rummy.store.home import Home, check_version, damage_in
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, sentences

_LOCK, _LOCK_WAIT_S = "people.lock", 10.0
_MAX_BYTES = 1024 * 1024

T = TypeVar("T")


def read_versioned(path: Path, kind: type[T], version: int, advice: Part) -> T | None:
    """Return what the file holds, or None if there is none. `advice` is for a damaged file."""
    if not os.path.lexists(path):
        return None
    try:
        values = json.loads(read_saved(path, _MAX_BYTES))
        check_version(values, version, path)
        return msgspec.json.decode(msgspec.json.encode(values), type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        cause = say("{path} is damaged ({detail}).", path=shown(path), detail=damage_in(error))
        to_a_guest = sentences(A_GUESTS_FILE, say("The first menu will offer to set it aside."))
        raise StorageError(Tailored(sentences(cause, advice), to_a_guest)) from None


def write_versioned(path: Path, value: object) -> None:
    replace_file(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


@contextmanager
def sole_writer(home: Home) -> Iterator[None]:
    """Keep out other threads and programs, whose change could be lost between read and write."""
    from filelock import FileLock  # Checking a log reads these files, and need not load it.

    with writing(home.path), FileLock(home.path / _LOCK, timeout=_LOCK_WAIT_S):
        yield
