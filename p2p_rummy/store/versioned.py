"""The small JSON files of a home, each of which states its version."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from p2p_rummy.store.files import StorageError, read_saved, replace_file, writing
from p2p_rummy.store.home import Home, check_version, damage_in
from p2p_rummy.text import clean
from p2p_rummy.words.lines import as_text

_LOCK, _LOCK_WAIT_S = "people.lock", 10.0
_MAX_BYTES = 1024 * 1024

T = TypeVar("T")


def read_versioned(path: Path, kind: type[T], version: int, loss: str) -> T | None:
    """Return what the file holds, or None if there is none. `loss` says what deleting it costs."""
    if not os.path.lexists(path):
        return None
    try:
        values = json.loads(read_saved(path, _MAX_BYTES))
        check_version(values, version, path)
        return msgspec.json.decode(msgspec.json.encode(values), type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise StorageError(
            f"{clean(str(path))} is damaged ({as_text(damage_in(error))}). Restore it from a "
            f"backup, or delete it: {loss}."
        ) from None


def write_versioned(path: Path, value: object) -> None:
    replace_file(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


@contextmanager
def sole_writer(home: Home) -> Iterator[None]:
    """Keep out other threads and programs, whose change could be lost between read and write."""
    from filelock import FileLock  # Checking a log reads these files, and need not load it.

    with writing(home.path), FileLock(home.path / _LOCK, timeout=_LOCK_WAIT_S):
        yield
