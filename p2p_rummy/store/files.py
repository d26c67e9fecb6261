"""Writing that survives a power cut, and errors that say what to do."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from p2p_rummy.errors import RummyError
from p2p_rummy.text import clean

if sys.platform == "darwin":
    import fcntl


class StorageError(RummyError):
    pass


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = clean(str(path))
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StorageError(
                f"The disk is full, so {where} can't be written. Nothing saved is lost: free "
                "some space, then run 'p2p-rummy resume' if a game had begun."
            ) from None
        raise StorageError(
            f"Can't write to {where}: {error.strerror}. Make it writable, or choose another "
            "folder with --home."
        ) from None


def open_private(path: Path, flags: int) -> int:
    """For the user alone. On Windows the mode is ignored, and the profile's own rights apply."""
    return os.open(path, flags | os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        try:
            # On macOS, fsync leaves the data in the drive's cache.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError:
            pass  # not every file system has it
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # which can't open a folder, and journals its entries anyway
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(path: Path, data: bytes) -> None:
    """After a crash the file is the old one or the new one, whole."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    with writing(path):
        try:
            descriptor = open_private(draft, os.O_TRUNC)
            try:
                write_all(descriptor, data)
                sync(descriptor)
            finally:
                os.close(descriptor)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        sync_folder(path.parent)


def read_small(path: Path, limit: int) -> bytes:
    """A file that a person has named."""
    where = clean(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise StorageError(f"Can't read {where}: {error.strerror}. Check the name.") from None
    if len(data) > limit:
        raise StorageError(f"{where} is larger than the limit of {limit // 1024} KiB.")
    return data
