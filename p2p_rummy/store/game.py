"""One game's folder: the log, the journal of what this machine signed, and its secret seed."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import filelock
import msgspec

from p2p_rummy.log.charter import Header
from p2p_rummy.log.encoding import Bytes32, Malformed, decode
from p2p_rummy.log.entries import Ballot, Item, Step, is_authentic
from p2p_rummy.log.reader import CutShort, Damaged, LogReader, Unreadable
from p2p_rummy.peer.identity import Identity
from p2p_rummy.peer.ledger import Bundle
from p2p_rummy.store import files
from p2p_rummy.store.files import StorageError, writing
from p2p_rummy.store.home import LOG, SEAT, check_version
from p2p_rummy.store.logfile import read_lines

SAVED_GAME_VERSION = 1
JOURNAL, PEERS = "journal.jsonl", "peers.json"


class InUse(StorageError):
    pass


class SeatFile(msgspec.Struct, frozen=True, kw_only=True):
    """Its version is that of the whole folder."""

    version: int = SAVED_GAME_VERSION
    table: str
    name: str
    seed: Bytes32
    level: str
    solo: bool


class Stored(NamedTuple):
    header: Header | None  # None if this machine signed the charter but never saw it complete
    steps: list[Step]
    journal: list[Bundle]


class GameFolder:
    """Nothing is written until there is something to keep. A watcher has no `seat`."""

    def __init__(self, path: Path, seat: SeatFile | None) -> None:
        self.path, self.seat, self.log = path, seat, path / LOG
        self._lock = filelock.FileLock(path / "lock", timeout=0, thread_local=False)
        self._open: dict[str, int] = {}
        self._log_is_durable = True

    @classmethod
    def reopen(cls, path: Path) -> "GameFolder":
        """Raises InUse if another process has the seat."""
        try:
            values = json.loads(files.read_small(path / SEAT, 4096))
            check_version(values, SAVED_GAME_VERSION, path / SEAT)
            folder = cls(path, msgspec.convert(values, SeatFile))
        except (msgspec.DecodeError, ValueError):
            raise _seat_damaged(path) from None
        folder._claim()
        return folder

    def load(self, repair: bool) -> Stored:
        """A torn last line is dropped. Worse damage stops, unless `repair` sets it aside."""
        self._drop_torn_line(LOG)
        self._drop_torn_line(JOURNAL)
        header, steps = self._load_log(repair)
        if header and self.seat and not header.charter.seats_on(Identity(self.seat.seed).link):
            raise _seat_damaged(self.path)
        return Stored(header, steps, self._load_journal(header, repair))

    def keep_seat(self) -> None:
        self._claim()
        if self.seat and not (self.path / SEAT).exists():
            files.replace_file(self.path / SEAT, msgspec.json.encode(self.seat))

    def cut_log(self, lines: int) -> None:
        with writing(self.log):
            self._set_aside(LOG)
            kept = [text for _, (_, text) in zip(range(lines), read_lines(self.log), strict=False)]
        self._rewrite(LOG, "".join(kept).encode())

    def append_log(self, lines: list[bytes]) -> None:
        self._append(LOG, lines)
        self._log_is_durable = False

    def append_journal(self, lines: list[bytes]) -> None:
        with writing(self.path / JOURNAL):
            files.sync(self._append(JOURNAL, lines))

    def peers(self) -> dict[bytes, tuple[str, ...]]:
        """Where the others last were. It only saves a search, so a bad file is no loss."""
        try:
            data = (self.path / PEERS).read_bytes()
            return msgspec.json.decode(data, type=dict[bytes, tuple[str, ...]])
        except (OSError, msgspec.DecodeError, ValueError):
            return {}

    def keep_peers(self, peers: Mapping[bytes, Sequence[str]]) -> None:
        if self.seat:
            files.replace_file(self.path / PEERS, msgspec.json.encode(peers))

    def close(self, forget_seat: bool) -> None:
        """With `forget_seat` only the log stays: the game is over for this machine."""
        try:
            self.sync_log()
        finally:
            for name in list(self._open):
                os.close(self._open.pop(name))
            claimed = self._lock.is_locked
            for name in (SEAT, JOURNAL, PEERS) if forget_seat and claimed else ():
                with writing(self.path):
                    (self.path / name).unlink(missing_ok=True)
            self._lock.release()
        if forget_seat and claimed:
            with suppress(OSError):
                (self.path / "lock").unlink(missing_ok=True)
                self.path.rmdir()  # if the game never began

    def _claim(self) -> None:
        if self._lock.is_locked:
            return
        with writing(self.path):
            self.path.mkdir(mode=0o700, exist_ok=True)
            files.sync_folder(self.path.parent)
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise InUse(
                    "That seat is already being played by another p2p-rummy on this machine. "
                    "Use that window, or close it first."
                ) from None

    def _append(self, name: str, lines: list[bytes]) -> int:
        with writing(self.path / name):
            if name not in self._open:
                self._open[name] = files.open_private(self.path / name, os.O_APPEND)
                files.sync_folder(self.path)
            files.write_all(self._open[name], b"".join(line + b"\n" for line in lines))
        return self._open[name]

    def sync_log(self) -> None:
        if not self._log_is_durable and LOG in self._open:
            with writing(self.log):
                files.sync(self._open[LOG])
        self._log_is_durable = True

    def _rewrite(self, name: str, data: bytes) -> None:
        if name in self._open:
            os.close(self._open.pop(name))  # Windows can't replace a file that is open
        files.replace_file(self.path / name, data)

    def _set_aside(self, name: str) -> None:
        copies = (self.path / f"set-aside-{number}.{name}" for number in count(1))
        with writing(self.path):
            shutil.copy(self.path / name, next(copy for copy in copies if not copy.exists()))

    def _drop_torn_line(self, name: str) -> None:
        path = self.path / name
        with writing(path):
            data = path.read_bytes() if path.exists() else b""
            if data and not data.endswith(b"\n"):
                self._set_aside(name)
                os.truncate(path, data.rfind(b"\n") + 1)

    def _load_log(self, repair: bool) -> tuple[Header | None, list[Step]]:
        header, steps = None, list[Step]()
        if not self.log.exists() or not self.log.stat().st_size:
            return header, steps
        try:
            reader = LogReader(read_lines(self.log))
            header = reader.header
            for _, step in reader.steps():
                steps.append(step)
            if reader.cut_line:
                raise Damaged(reader.cut_line, "it is not JSON")
        except (Damaged, Unreadable, CutShort) as error:
            if not repair:
                raise _damaged(self.log, error) from None
            del steps[-1:]  # it may be the one that lost a line
            self.cut_log(bool(header) + sum(len(step.lines) for step in steps))
        return header, steps

    def _load_journal(self, header: Header | None, repair: bool) -> list[Bundle]:
        path = self.path / JOURNAL
        with writing(path):
            lines = path.read_bytes().splitlines() if path.exists() else []
        good = dict(_sound_bundles(lines, header))
        if bad := [number for number, line in enumerate(lines, 1) if line not in good]:
            if not repair:
                raise _damaged(path, f"Line {bad[0]} is not what this seat signed.")
            self._set_aside(JOURNAL)
            self._rewrite(JOURNAL, b"".join(line + b"\n" for line in good))
        return list(good.values())


def _sound_bundles(lines: list[bytes], header: Header | None) -> Iterator[tuple[bytes, Bundle]]:
    table = header.charter.hash if header else b""
    for line in lines:
        with suppress(Malformed):
            bundle: Bundle = decode(line, tuple[Item, ...])
            signed = [item for item in bundle if not isinstance(item, Ballot)]
            if signed and (
                not header or all(is_authentic(i, table, header.charter) for i in signed)
            ):
                yield line, bundle


def _damaged(path: Path, cause: object) -> StorageError:
    return StorageError(
        f"The saved game is damaged, in {path}. {cause} Nothing has been changed. "
        "'p2p-rummy resume --repair' keeps a copy, and fetches the rest from the other players."
    )


def _seat_damaged(path: Path) -> StorageError:
    return StorageError(
        f"The saved game is damaged: {path / SEAT} no longer holds this seat's keys. Restore it "
        "from a backup, or let the others go on without you. The log beside it is untouched."
    )
