"""The folder where one user's settings and games are kept."""

import itertools
import json
import os
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from p2p_rummy.started import PROGRAM, quoted
from p2p_rummy.store.files import (
    A_GUESTS_FILE,
    StorageError,
    cant_read,
    check_writable,
    make_folder,
    read_small,
    rename,
    replace_file,
    shown,
    writing,
)
from p2p_rummy.store.saved import SavedGame, saved_in
from p2p_rummy.text import MAX_NAME_CHARS, clean, same_name, spelt
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.lines import Part, as_text, line
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.shell import command_in

SETTINGS_VERSION = 1
MAX_LENT_GAMES, MAX_LENT_MB, MAX_LENT_RULES = 300, 200, 10
_MAX_SETTINGS_BYTES = 64 * 1024
_SHORTEST_ID = 4  # With a shorter id, a mistyped file name could pass for a game.


class Settings(msgspec.Struct, frozen=True):
    version: int = SETTINGS_VERSION
    name: str = ""
    sort: Literal["auto", "suit", "rank"] = "auto"
    four_colours: bool = False
    ascii: bool = False
    mouse: bool = True
    bell: bool = True
    always_ask: bool = False  # May I is offered even on your own discard, and once you are down.
    follows: bool = False  # While away, the person lets in whoever all the others let in.
    identity: bool = True  # The person's seat is signed with this home's long-lived key.
    words: bool = False  # With --plain, cards are named in words, such as "king of hearts".
    forms: dict[str, dict[str, Any]] = {}  # Each form opens as it was last left.


class NoRoom(StorageError):
    pass


class _DamagedSettings(StorageError):
    def __init__(self, path: Path, error: Exception) -> None:
        self.cause = say(
            "The settings in {path} are damaged ({detail}).",
            path=shown(path),
            detail=damage_in(error),
        )
        self.is_cut_short = isinstance(error, json.JSONDecodeError) and error.pos == len(error.doc)
        told = sentences(self.cause, say("Mend that file, or delete it to start afresh."))
        super().__init__(Tailored(told, A_GUESTS_FILE))


class Home:
    def __init__(self, path: Path | None, is_lent: bool = False) -> None:
        self.is_lent = is_lent  # A guest's home is on someone else's disk, and so has limits.
        self._is_usual = path is None or os.fspath(path) == os.environ.get("P2P_RUMMY_HOME")
        if path is None:
            import platformdirs

            path = platformdirs.user_data_path("p2p-rummy", appauthor=False)
        self.path = Path(os.path.expanduser(path)).absolute()
        self.games_path = self.path / "games"

    def prepare(self) -> None:
        """Find out before anyone sits down whether a game could be saved."""
        with writing(self.path):
            make_folder(self.games_path)
            check_writable(self.games_path)

    def check_room(self) -> None:
        """Raise StorageError if this is a guest's home, and it has no room for another game."""
        games = list(self.games_path.iterdir()) if self.is_lent else []
        size = sum(file.stat().st_size for game in games for file in game.glob("*.jsonl"))
        if len(games) >= MAX_LENT_GAMES or size > MAX_LENT_MB * 1024 * 1024:
            raise NoRoom(
                say(
                    "A guest may keep {games} games or {size} MB on this computer, and you have no "
                    "room for another. Ask its owner to clear out your old games.",
                    games=MAX_LENT_GAMES,
                    size=MAX_LENT_MB,
                )
            )

    def settings(self) -> Settings:
        path = self.path / "settings.json"
        if not os.path.exists(path):
            return Settings()
        try:
            saved = read_small(path, _MAX_SETTINGS_BYTES)
            values = json.loads(saved) if saved.strip() else {}
            check_version(values, SETTINGS_VERSION, path)
            if isinstance(values, dict):
                values = {k.lower(): _unless_a_name(k, v) for k, v in values.items()}
            settings = msgspec.convert(values, Settings, strict=False)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise _DamagedSettings(path, error) from None
        return msgspec.structs.replace(settings, name=spelt(settings.name, MAX_NAME_CHARS))

    def set_damaged_settings_aside(self, piped: bool) -> Part:
        """Rename the settings file if it is damaged, and return a notice of that, or else "".

        If commands are `piped` in and the file is only cut short, raise the error instead, since
        the script that sends them may still be writing the file.
        """
        try:
            self.settings()
        except _DamagedSettings as error:
            if piped and error.is_cut_short:
                raise
            copy = self.set_aside(self.path / "settings.json")
            kept = say("They are kept as {file}, and the usual ones apply.", file=copy.name)
            typed = say("To be safe, your key is not shown until you type 'set identity on'.")
            tapped = say("To be safe, your key is not shown until you allow that under Settings.")
            return sentences(error.cause, kept, Tailored(typed, tapped, on_a_page=tapped))
        return ""

    def set_aside(self, path: Path) -> Path:
        """Move a file or a game's folder to where nothing reads it, and return its new path."""
        # Everything in `games` and in `rules` is read, whatever it is called.
        folder = self.path if path.parent.parent == self.path else path.parent
        copies = (folder / f"set-aside-{n}.{path.name}" for n in itertools.count(1))
        copy = next(copy for copy in copies if not os.path.lexists(copy))
        with writing(path):
            rename(path, copy)
        # They may have switched their key off, and a stray comma must not make them show it.
        if path.name == "settings.json":
            self.save_settings(Settings(identity=False))
        return copy

    def write_down(self, bug: BaseException) -> Part:
        """Add an error of the program's own to errors.log. Return a sentence on that, or ""."""
        path = self.path / "errors.log"
        with suppress(OSError):
            with path.open("a", encoding="utf-8", errors="replace") as log:
                traceback.print_exception(bug, file=log)
            return say("The details are in {path}.", path=shown(path))
        return ""

    def in_advice(self, advice: Part) -> str:
        """Write the advice so that each command in it works on this home when it is pasted."""
        home = "" if self._is_usual else f" --home {quoted(self.path)}"  # no words
        return "".join(
            f"{PROGRAM} {command}{home}" if (command := command_in(span)) else as_text(span)
            for span in line(advice)
        )

    def save_settings(self, settings: Settings) -> None:
        self.prepare()
        text = msgspec.json.format(msgspec.json.encode(settings)) + b"\n"
        replace_file(self.path / "settings.json", text)

    def games(self, table: str = "") -> list[SavedGame]:
        """Return the saved games, the latest first. A table's id selects those played under it.

        No log is audited, but every folder is read, so an event loop calls this in a thread.
        """
        try:
            folders = [folder for folder in self.games_path.iterdir() if "-" in folder.name]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            cause = cant_read(self.games_path, error)
            told = sentences(cause, say("Make it readable, or choose another folder with --home."))
            on_a_page = sentences(cause, say("Make it readable, and try again."))
            raise StorageError(Tailored(told, A_GUESTS_FILE, on_a_page)) from None
        games = [
            game
            for folder in folders
            if folder.name.startswith(table) and (game := saved_in(folder))
        ]
        return sorted(games, key=lambda game: -game.played_at)

    def log_called(self, wanted: str) -> Path | None:
        """Return the log of the latest game with that name or id, or None if there is none."""
        for game in self.games():
            by_id = len(wanted) >= _SHORTEST_ID and game.folder.name.startswith(wanted.lower())
            if (by_id or same_name(game.title, wanted)) and os.path.exists(game.log):
                return game.log
        return None

    def folder_for(self, table: str, link: bytes) -> Path:
        """Return the folder for this link's game at this table.

        Its name is made of keys alone, so nothing that a player typed gets into a path.
        """
        return self.games_path / f"{table}-{link[:3].hex()}"


def damage_in(error: Exception) -> Part:
    """Name what is wrong with a JSON file, in words that can stand in brackets."""
    if isinstance(error, UnicodeDecodeError):
        return say("not saved as UTF-8")
    return clean(str(error), 100)


def _unless_a_name(key: str, value: object) -> object:
    """Trim a setting's text and put it in lower case, unless it is the person's name."""
    return value.strip().lower() if isinstance(value, str) and key.lower() != "name" else value


def check_version(values: object, known: int, path: Path) -> None:
    version = values.get("version") if isinstance(values, dict) else None
    if isinstance(version, int) and version > known:
        told = say("{path} is from a newer p2p-rummy. Upgrade to open it.", path=shown(path))
        raise StorageError(Tailored(told, A_GUESTS_FILE))
