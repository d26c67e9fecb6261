"""One game's folder: the log, the journal of what this machine signed, and its secret seed."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import filelock
import msgspec

from p2p_rummy.log.encoding import VERSION, Bytes32
from p2p_rummy.log.reader import TooNew, Unreadable
from p2p_rummy.peer.effects import Fate
from p2p_rummy.peer.finality import MARKS_VERSION, Marks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.saved import SavedJournal, SavedLog, Stored, judge_journal, judge_log
from p2p_rummy.store import files
from p2p_rummy.store.files import A_GUESTS_FILE, StorageError, shown, writing
from p2p_rummy.store.home import Home, check_version
from p2p_rummy.store.logfile import MAX_JOURNAL_LINE_BYTES, MAX_LOG_BYTES, lines_in
from p2p_rummy.store.refusals import keep_refusals
from p2p_rummy.store.saved import FORMER_SEAT, LOCK, LOG, SEAT, SavedGame
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.shell import CommandLine

JOURNAL, PEERS = "journal.jsonl", "peers.json"
MARKS = "finality.json"
_MAX_SMALL_BYTES = 64 * 1024
_FORMER_SEAT_KEPT_S = 90 * 24 * 3600
_BAD_JSON = (msgspec.DecodeError, ValueError, RecursionError)

_Address = Annotated[str, msgspec.Meta(pattern=r"\A[!-~]{1,64}\Z")]


class InUse(StorageError):
    pass


class Repairable(StorageError):
    pass


class SeatFile(msgspec.Struct, frozen=True, kw_only=True):
    """The file seat.json holds what a person needs to take their seat again.

    Its version is also that of the whole folder, and of the game that is played.
    """

    version: int = 1
    table: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    name: str
    seed: Bytes32
    level: str
    solo: bool
    # A late seat is not in the signed charter.
    late: bool | msgspec.UnsetType = msgspec.UNSET


class GameFolder:
    """A game's folder is written by one process at a time, which holds its lock.

    Nothing is written until there is something to keep. A watcher keeps only the log.
    """

    def __init__(self, path: Path, seat: SeatFile) -> None:
        self.path, self.seat, self.log = path, seat, path / LOG
        self._lock = filelock.FileLock(path / LOCK, timeout=0, thread_local=False)
        self._made_lock = False
        self._open: dict[str, int] = {}
        self._unsynced: set[str] = set()

    @classmethod
    def reopen(cls, path: Path) -> "GameFolder":
        """Open and lock a saved game's folder. Raises InUse if another process has the seat."""
        file = path / (SEAT if os.path.lexists(path / SEAT) else FORMER_SEAT)
        try:
            values = json.loads(files.read_saved(file, _MAX_SMALL_BYTES))
            check_version(values, VERSION, file)
            # Going through JSON again refuses a name that could not be written back.
            folder = cls(path, msgspec.json.decode(msgspec.json.encode(values), type=SeatFile))
        except _BAD_JSON:
            raise _seat_damaged(path) from None
        folder._claim()
        return folder

    def load(self, repair: bool) -> Stored:
        """Read and check the saved game, dropping anything that a crash left half written.

        Worse damage raises StorageError, unless `repair` is true. Then a copy of the damaged file
        is set aside, and the sound part is kept.
        """
        keyring, marks = Keyring(self.seat.seed), self._marks()
        log = self._judge_log(self.seat, keyring.link)
        journal = self._judge_journal(log, keyring)
        judged = (self.log, log), (self.path / JOURNAL, journal)
        for path, saved in judged:
            if saved.damage and self.seat.solo and not log.header:
                raise _damaged(self.log, log.damage or say("It has no charter."), _NOBODY_TO_ASK)
            if saved.damage and not repair:
                raise _repairable(path, saved.damage)

        # All has been read and judged. Only from here on is anything written.
        files.remove_drafts(self.path)
        for path, saved in judged:
            rewrite = files.rewrite_keeping_copy if saved.damage else files.rewrite
            rewrite(path, saved.canonical())
        self._keep(SEAT, self.seat)
        with suppress(OSError):
            files.remove(self.path / FORMER_SEAT)
        if peers := self.peers():
            self.keep_peers(peers)
        # A process that was killed may not have synced what this one is about to send.
        with writing(self.path):
            files.sync_folder(self.path)
        return Stored(log.header, log.steps, journal.bundles, marks)

    def reload(self) -> Stored:
        """Read and check again what this very run has stored. No file is changed."""
        self.sync_journal()
        self.sync_log()
        with files.open_saved(self.log, MAX_LOG_BYTES) as file:
            log = judge_log(lines_in(file))
        journal = self._judge_journal(log, Keyring(self.seat.seed))
        for path, saved in (self.log, log), (self.path / JOURNAL, journal):
            if saved.damage:
                raise _repairable(path, saved.damage)
        return Stored(log.header, log.steps, journal.bundles, self._marks())

    def keep_seat(self, version: int, late: bool = False) -> None:
        self._claim()
        self.seat = msgspec.structs.replace(self.seat, version=version, late=late or self.seat.late)
        self._keep(SEAT, self.seat)

    def keep_marks(self, marks: Marks) -> None:
        if os.path.exists(self.path / SEAT):
            self._keep(MARKS, marks)

    def cut_log(self, lines: int) -> None:
        """Cut the log down to its first `lines` lines, and set a copy of the whole aside."""
        old = files.read_saved(self.log, MAX_LOG_BYTES)
        files.rewrite_keeping_copy(self.log, b"".join(old.splitlines(keepends=True)[:lines]))

    def append_log(self, lines: list[bytes]) -> None:
        self._append(LOG, lines)

    def append_journal(self, lines: list[bytes]) -> None:
        self._append(JOURNAL, lines)

    def sync_log(self) -> None:
        self._sync(LOG)

    def sync_journal(self) -> None:
        self._sync(JOURNAL)

    def peers(self) -> dict[bytes, tuple[str, ...]]:
        """Return the addresses at which the other machines were last seen, by their links.

        They only save a search, so a bad file is treated as empty.
        """
        try:
            values = json.loads(files.read_saved(self.path / PEERS, _MAX_SMALL_BYTES))
            return msgspec.convert(values, dict[Bytes32, tuple[_Address, ...]])
        except (StorageError, *_BAD_JSON):
            return {}

    def keep_peers(self, peers: Mapping[bytes, Sequence[str]]) -> None:
        if os.path.exists(self.path / SEAT):
            with suppress(StorageError):
                self._keep(PEERS, peers)

    def close(self, fate: Fate = "kept") -> None:
        """Sync and close the files, deal with the seat as `fate` says, and release the lock.

        A "kept" seat can be resumed, and a "former" one can ask to be dealt in again. Of a
        "forgotten" seat only the log stays, with any no votes that `verify` may need.
        """
        try:
            try:
                self.sync_journal()
                self.sync_log()
            finally:
                while self._open:
                    os.close(self._open.popitem()[1])
            if fate == "forgotten" and self._lock.is_locked:
                self._forget_seat()
            elif fate == "former" and os.path.exists(self.path / SEAT):
                with writing(self.path):
                    files.rename(self.path / SEAT, self.path / FORMER_SEAT)
        finally:
            self._release(remove_lock=fate != "kept" or self._made_lock)

    def _judge_log(self, seat: SeatFile, link: bytes) -> SavedLog:
        try:
            with files.open_saved(self.log, MAX_LOG_BYTES) as file:
                log = judge_log(lines_in(file))
        except TooNew as error:
            told = say("{path}: {problem}", path=shown(self.log), problem=error.fact)
            raise StorageError(Tailored(told, A_GUESTS_FILE)) from None
        if not log.header:
            return log
        charter = log.header.charter
        signs_of_ours = charter.id == seat.table, bool(charter.seats_on(link) or seat.late)
        if all(signs_of_ours):
            return log
        # The log and the seat disagree. The folder's name helps to tell which does not belong.
        if any(signs_of_ours) or self.path.name.startswith(charter.id):
            raise _seat_damaged(self.path)
        return SavedLog(None, None, say("It is the log of another game."))

    def _judge_journal(self, log: SavedLog, keyring: Keyring) -> SavedJournal:
        with files.open_saved(self.path / JOURNAL, MAX_LOG_BYTES) as file:
            lines = lines_in(file, longest=MAX_JOURNAL_LINE_BYTES)
            return judge_journal(lines, log, keyring, bool(self.seat.late))

    def _marks(self) -> Marks:
        """Read the marks of what is final. No other machine has them, so they can't be repaired."""
        path = self.path / MARKS
        try:
            values = json.loads(files.read_saved(path, _MAX_SMALL_BYTES) or "{}")
            check_version(values, MARKS_VERSION, path)
            return msgspec.convert(values, Marks)
        except _BAD_JSON:
            raise _damaged(path, say("It no longer says what is final."), _MARKS_LOST) from None

    def _keep(self, name: str, value: object) -> None:
        data = msgspec.json.encode(value)
        with suppress(StorageError):
            if files.read_saved(self.path / name, _MAX_SMALL_BYTES) == data:
                return
        files.replace_file(self.path / name, data)

    def _append(self, name: str, lines: list[bytes]) -> None:
        self._claim()
        with writing(self.path / name):
            if name not in self._open:
                self._open[name] = files.open_private(self.path / name, os.O_APPEND)
                files.sync_folder(self.path)
            files.write_all(self._open[name], b"".join(line + b"\n" for line in lines))
        self._unsynced.add(name)

    def _sync(self, name: str) -> None:
        if name in self._unsynced:
            with writing(self.path / name):
                files.sync(self._open[name])
            self._unsynced.remove(name)

    def _forget_seat(self) -> None:
        files.remove_drafts(self.path)
        with suppress(OSError):
            files.remove(self.path / PEERS)
        with writing(self.path):
            for name in (FORMER_SEAT, SEAT):
                files.remove(self.path / name)
            # A seat that outlived its journal could sign again what it had signed before.
            files.sync_folder(self.path)
            files.remove(self.path / MARKS)
            if self._keep_refusals():
                files.remove(self.path / JOURNAL)

    def _keep_refusals(self) -> bool:
        """Copy the no votes that matter out of the journal, and tell whether it can be deleted.

        If they can't be copied, the journal has to stay, and `verify` reads them from it.
        """
        journal, charter = self.path / JOURNAL, SavedGame(self.log).charter
        try:
            if charter and journal.is_file():
                keep_refusals(journal, charter.hash, Keyring(self.seat.seed))
        except (StorageError, Unreadable):
            return False
        return True

    def _claim(self) -> None:
        if self._lock.is_locked:
            return
        with writing(self.path):
            files.make_folder(self.path)
        self._made_lock = not os.path.lexists(self.path / LOCK)
        with writing(self.path / LOCK):
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise InUse(
                    say(
                        "That seat is already being played by another p2p-rummy on this machine. "
                        "Use that window, or close it first."
                    )
                ) from None

    def _release(self, remove_lock: bool) -> None:
        if remove_lock and self._lock.is_locked:
            # The lock file is removed while it is held, since afterwards it could be another
            # process's. On Windows, releasing the lock removes it.
            with suppress(OSError):
                (self.path / LOCK).unlink()
        self._lock.release()
        with suppress(OSError):
            self.path.rmdir()  # A folder that holds anything stays.


def forget_former_seats(home: Home, now: float) -> None:
    """Delete the secrets of the seats that have no game left to come back to. Their logs stay.

    A former seat does not see its game end. It goes once this home holds that game with its signed
    result, or else when it has lain untouched for so long that nobody can still be playing.
    """
    with suppress(StorageError):
        games = home.games()
        for game in games:
            if game.can_rejoin and not game.resumable:
                copies = (g for g in games if g.id == game.id and g.charter == game.charter)
                audited = (copy.audit() for copy in copies if copy.may_be_finished)
                is_over = any(copy.is_finished and not copy.is_contested for copy in audited)
                if is_over or now - game.played_at > _FORMER_SEAT_KEPT_S:
                    with suppress(StorageError):  # It is in use, or is not ours to change.
                        GameFolder.reopen(game.folder).close("forgotten")


_REPAIR = say(
    "'{command}' keeps a copy, and fetches the rest from the other players.",
    command=CommandLine("resume", "--repair"),
)
_MARKS_LOST = say("Restore it from a backup, or delete it if you trust the others not to cheat.")
_NOBODY_TO_ASK = say(
    "Nobody else has a solo game's log: restore it from a backup, or start another."
)
DAMAGED_GAME = say("Your saved game is damaged.")


def _damage_in(path: Path, cause: Part) -> Part:
    where = say("The saved game is damaged, in {path}.", path=shown(path))
    return sentences(where, cause, say("Nothing has been changed."))


def _damaged(path: Path, cause: Part, advice: Part) -> StorageError:
    return StorageError(Tailored(sentences(_damage_in(path, cause), advice), DAMAGED_GAME))


def _repairable(path: Path, cause: Part) -> Repairable:
    damage = _damage_in(path, cause)
    return Repairable(Tailored(sentences(damage, _REPAIR), DAMAGED_GAME, damage))


def _seat_damaged(path: Path) -> StorageError:
    told = say(
        "The saved game is damaged: {path} no longer holds this seat's keys. Restore it from a "
        "backup, or let the others go on without you. The log beside it is untouched.",
        path=shown(path / SEAT),
    )
    return StorageError(Tailored(told, DAMAGED_GAME))
