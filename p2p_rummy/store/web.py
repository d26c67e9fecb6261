"""The port and the secrets of the page, which let every browser find its seat after a restart."""

import secrets
import time
from contextlib import suppress
from typing import Annotated

import msgspec

from p2p_rummy.store.files import StorageError, writing
from p2p_rummy.store.home import Home
from p2p_rummy.store.saved import saved_in
from p2p_rummy.store.versioned import read_versioned, write_versioned
from p2p_rummy.text import MAX_NAME_CHARS

FILE, _LOCK = "web.json", "web.lock"
_VERSION = 1
_SAME_EVENING_S = 12 * 3600
_Secret = Annotated[str, msgspec.Meta(pattern=r"\A([A-Za-z0-9_-]{22})?\Z")]
_Id = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\Z")]
_Folder = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f-]{0,40}\Z")]


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def is_secret(given: str, secret: str) -> bool:
    """Compare in constant time. An empty secret is one that has been taken back."""
    return bool(secret) and given.isascii() and secrets.compare_digest(given, secret)


class Visitor(msgspec.Struct):
    """A visitor is someone with a page: the owner of this home, or a guest."""

    # A guest's home has this name inside the lender's. The owner's page has it in its address.
    id: _Id = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    secret: _Secret = msgspec.field(default_factory=new_secret)  # It is "" once taken back.
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME_CHARS)] = ""
    game: _Folder = ""  # The visitor is at the table whose game is saved in this folder.

    def game_to_resume(self, home: Home) -> str:
        """Return the folder of the game that they were at earlier this evening, if it goes on."""
        game = saved_in(home.games_path / self.game) if self.game and self.secret else None
        is_recent = game and time.time() - game.played_at < _SAME_EVENING_S
        return self.game if game and is_recent and game.resumable and not game.is_finished else ""


class Pages(msgspec.Struct):
    version: int = _VERSION
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    owner: Visitor = msgspec.field(default_factory=Visitor)
    invitation: _Secret = ""  # The guests' link holds this.
    guests: list[Visitor] = []


class AlreadyServed(StorageError):
    def __init__(self, pages: Pages) -> None:
        super().__init__(
            "Another p2p-rummy is already serving a page, or lending seats, from this home. Use "
            "that one, or close it first, or give this one another --home."
        )
        self.pages = pages


def home_of(guest: Visitor, lender: Home) -> Home:
    return Home(lender.path / "guests" / guest.id, is_lent=True)


def guests_were_playing(home: Home) -> bool:
    """Tell whether a guest's game was cut short. A damaged file is reported only on lending."""
    with suppress(StorageError):
        return any(guest.game_to_resume(home_of(guest, home)) for guest in _read(home).guests)
    return False


class PagesFile:
    """Only one program at a time may serve the pages of a home. It holds this file's lock."""

    def __init__(self, home: Home) -> None:
        import filelock  # Every start reads this file, and need not load that.

        self._path = home.path / FILE
        self._lock = filelock.FileLock(home.path / _LOCK, timeout=0)
        with writing(home.path):
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise AlreadyServed(_read(home)) from None
        self.pages = _read(home)

    def close(self) -> None:
        self._lock.release()

    def save(self) -> None:
        write_versioned(self._path, self.pages)


def _read(home: Home) -> Pages:
    loss = "guests will then have to scan a new code, and start with new homes"
    return read_versioned(home.path / FILE, Pages, _VERSION, loss) or Pages()
