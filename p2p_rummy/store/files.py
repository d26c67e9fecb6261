"""Reading files, and writing them so that they survive a power cut. Errors say what to do."""

import errno
import filecmp
import io
import math
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from p2p_rummy.errors import RummyError
from p2p_rummy.text import clean
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.shell import CommandLine

if sys.platform == "darwin":
    import fcntl

_PIECE_BYTES = 1024 * 1024
_PAUSES_S = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if sys.platform == "win32" else ()
# All that a guest is told, since they can't get at the file.
A_GUESTS_FILE = say("One of your files on this computer can't be read.")
_GUEST_CANT_SAVE = say("This computer can't save anything just now. Tell its owner.")


class StorageError(RummyError):
    pass


class Unwritable(StorageError):
    def __init__(self, cause: Part, in_full: Part, on_a_page: Part) -> None:
        super().__init__(Tailored(in_full, _GUEST_CANT_SAVE, on_a_page))
        self.cause = cause  # A sentence with no advice in it.


def shown(path: Path) -> str:
    return clean(str(path))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn an OSError inside the block into a StorageError that names the path and a remedy."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _disk_full(path) from None
        cause = say("Can't write to {path}: {reason}.", path=shown(path), reason=error.strerror)
        raise Unwritable(
            cause,
            sentences(cause, say("Make it writable, or choose another folder with --home.")),
            sentences(cause, say("Make it writable, and try again.")),
        ) from None


def _disk_full(path: Path) -> Unwritable:
    cause = say("The disk is full, so {path} can't be written.", path=shown(path))
    then_resume = say(
        "Nothing saved is lost: free some space, then run '{command}' if a game had begun.",
        command=CommandLine("resume"),
    )
    return Unwritable(
        say("The disk is full."),
        sentences(cause, then_resume),
        sentences(cause, say("Nothing saved is lost: free some space, and try again.")),
    )


def open_private(path: Path, flags: int) -> int:
    """Open a file for writing, and return its descriptor. A new file is for this user alone.

    On Windows the mode is ignored, and the rights of the user's profile apply.
    """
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
            pass  # Not every file system supports F_FULLFSYNC.
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    # Windows can't open a folder, and it journals a folder's entries anyway.
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        except OSError as error:
            # Some network shares can't sync a folder. Their server looks after it.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def make_folder(path: Path) -> None:
    """Create the folder and any missing parents, and sync each new one into its parent.

    A file is no more durable than the folders that lead to it.
    """
    missing = [folder for folder in (path, *path.parents) if not folder.exists()]
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in missing:
        sync_folder(folder.parent)


def rename(source: Path, target: Path) -> None:
    _once_let_go(lambda: source.replace(target))


def remove(path: Path) -> None:
    _once_let_go(lambda: path.unlink(missing_ok=True))


def _once_let_go(change: Callable[[], object]) -> None:
    """Make the change to a file, and on Windows try again for a while if it is refused.

    Windows can't move or delete a file that is open, and a virus scanner opens each new one.
    """
    for pause_s in _PAUSES_S:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause_s)
    change()


def check_writable(folder: Path) -> None:
    """Write and remove a small file in the folder. Raises OSError if it can't be written.

    It avoids `tempfile`, which on Windows takes a refusal for a clash of names and keeps trying.
    """
    probe = folder / f"probe.{os.getpid()}.new"
    try:
        with open(open_private(probe, os.O_TRUNC), "wb", buffering=0) as file:
            file.write(b"probe")
    finally:
        with suppress(OSError):
            remove(probe)


def replace_file(path: Path, data: bytes) -> None:
    """Replace the file's contents, so that after a crash it is wholly old or wholly new."""
    _replace_with_pieces(path, [data])


def _replace_with_pieces(path: Path, pieces: Iterable[bytes]) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    with writing(path):
        try:
            descriptor = open_private(draft, os.O_TRUNC)
            try:
                for piece in pieces:
                    write_all(descriptor, piece)
                sync(descriptor)
            finally:
                os.close(descriptor)
            rename(draft, path)
        finally:
            remove(draft)
        sync_folder(path.parent)


def remove_drafts(folder: Path) -> None:
    """Remove the temporary files that a crash in `replace_file` left in the folder.

    One that can't be removed does no harm, and is left.
    """
    for draft in folder.glob("*.[0-9]*.new"):
        with suppress(OSError):
            draft.unlink()


def rewrite(path: Path, new: bytes) -> None:
    """Make a saved game's file hold `new`, and sync it even if it holds that already."""
    with open_saved(path) as file:
        beginning = file.read(len(new))
        is_longer = bool(file.read(1))
    if beginning != new:
        replace_file(path, new)
    elif new or is_longer:
        # The file begins with `new`, so it is cut in place, which needs no room on the disk.
        with writing(path):
            descriptor = open_private(path, 0)
            try:
                if is_longer:
                    os.ftruncate(descriptor, len(new))
                sync(descriptor)
            finally:
                os.close(descriptor)


def rewrite_keeping_copy(path: Path, new: bytes) -> None:
    """Make the file hold `new`, after copying it to a set-aside file in the same folder.

    The old file may be larger than memory, so it is copied in pieces.
    """
    copies = (path.with_name(f"set-aside-{number}.{path.name}") for number in count(1))
    copy = next(copy for copy in copies if not os.path.lexists(copy))
    try:
        with open_saved(path) as file:
            _replace_with_pieces(copy, iter(partial(file.read, _PIECE_BYTES), b""))
        rewrite(path, new)
    except StorageError:
        with suppress(OSError):
            # If the file is unchanged, the copy can go. If it differs, it was rewritten and only
            # the last sync failed, so the copy is needed.
            if filecmp.cmp(path, copy, shallow=False):
                remove(copy)
        raise


@contextmanager
def open_saved(path: Path, limit: float = math.inf) -> Iterator[io.BufferedReader]:
    """Open a file of a saved game for reading. A missing file reads as empty."""
    try:
        with _open_plain_file(path, limit) as file:
            yield file
    except OSError as error:
        raise _unreadable(cant_read(path, error)) from None
    except MemoryError:
        cause = say("Can't read {path}: there is not enough memory for it.", path=shown(path))
        raise _unreadable(cause) from None


def _open_plain_file(path: Path, limit: float) -> io.BufferedReader:
    """Open a regular file of at most `limit` bytes, or the null device if the file is missing.

    Anything else is refused, because opening a named pipe, for example, could wait for ever.
    """
    try:
        status = path.stat()
    except FileNotFoundError:
        return open(os.devnull, "rb")
    if not stat.S_ISREG(status.st_mode):
        raise _unreadable(say("Can't read {path}: it is not a file.", path=shown(path)))
    if status.st_size > limit:
        raise _unreadable(say("Can't read {path}: it is far too large.", path=shown(path)))
    return path.open("rb")


def cant_read(path: Path, error: OSError) -> Part:
    return say("Can't read {path}: {reason}.", path=shown(path), reason=error.strerror)


def _unreadable(cause: Part) -> StorageError:
    advice = say("Nothing has been changed. Make it readable, or restore it from a backup.")
    return StorageError(Tailored(sentences(cause, advice), A_GUESTS_FILE))


def read_saved(path: Path, limit: int) -> bytes:
    """Return the whole of a file of a saved game. A missing file reads as empty."""
    with open_saved(path, limit) as file:
        return file.read()


def read_small(path: Path, limit: int) -> bytes:
    """Return the whole of a small file, such as one that a person has named.

    Raises StorageError if it is missing, unreadable or larger than `limit` bytes.
    """
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        told: Part = sentences(cant_read(path, error), say("Check the name."))
        raise StorageError(Tailored(told, A_GUESTS_FILE)) from None
    if len(data) > limit:
        told = say(
            "{path} is larger than the limit of {size} KiB.", path=shown(path), size=limit // 1024
        )
        raise StorageError(Tailored(told, A_GUESTS_FILE))
    return data
