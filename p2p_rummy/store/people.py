"""This home's long-lived key, and the keys of the people whom it has played."""

import json
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from p2p_rummy.crypto.signing import Signer
from p2p_rummy.log.charter import Player
from p2p_rummy.log.encoding import Bytes32
from p2p_rummy.log.identity import Acquaintances, Recognition, recognise, trusting
from p2p_rummy.store.files import StorageError, read_saved, replace_file, writing
from p2p_rummy.store.home import Home, check_version
from p2p_rummy.text import clean, decode_saved

IDENTITY, PEOPLE = "identity.json", "people.json"
_LOCK, _LOCK_WAIT_S = "people.lock", 10.0
_VERSION = 1
_MAX_BYTES = 1024 * 1024
_MAX_PEOPLE = 5000

T = TypeVar("T")


class _Identity(msgspec.Struct, frozen=True, kw_only=True):
    version: int = _VERSION
    secret: Bytes32


class _PeopleFile(msgspec.Struct, frozen=True):
    version: int = _VERSION
    people: dict[str, str] = {}  # This maps each name to the fingerprint of its key.


def own_identity(home: Home) -> bytes:
    """Return the secret key that this home's seats show. It is empty if identities are off."""
    return lasting_secret(home) if home.settings().identity else b""


def lasting_secret(home: Home) -> bytes:
    """Return this home's secret key, making it on first use."""
    with _sole_writer(home):
        if not (identity := _read(home.path / IDENTITY, _Identity)):
            identity = _Identity(secret=secrets.token_bytes(32))
            _write(home.path / IDENTITY, identity)
    return identity.secret


def own_public_key(home: Home) -> bytes:
    """Return this home's public key, or empty bytes if it has none yet."""
    identity = _read(home.path / IDENTITY, _Identity)
    return Signer(identity.secret).public if identity else b""


def acquaintances(home: Home) -> Acquaintances:
    return (_read(home.path / PEOPLE, _PeopleFile) or _PeopleFile()).people


def remember(home: Home, players: Iterable[Player]) -> None:
    """Record the keys of players who are new. A name keeps the first key that it came with."""
    with _sole_writer(home):
        people = known = acquaintances(home)
        for player in players:
            if recognise(player, people) is Recognition.STRANGER and len(people) < _MAX_PEOPLE:
                people = trusting(player, people)
        if people != known:
            _write(home.path / PEOPLE, _PeopleFile(people=dict(people)))


def trust(home: Home, player: Player) -> None:
    """Tie the player's name to their key from now on, or to no key if they have none."""
    with _sole_writer(home):
        _write(home.path / PEOPLE, _PeopleFile(people=trusting(player, acquaintances(home))))


@contextmanager
def _sole_writer(home: Home) -> Iterator[None]:
    """Keep out other threads and programs, whose change could be lost between read and write."""
    from filelock import FileLock  # Checking a log reads these files, and need not load it.

    with writing(home.path), FileLock(home.path / _LOCK, timeout=_LOCK_WAIT_S):
        yield


def _read(path: Path, kind: type[T]) -> T | None:
    if not os.path.lexists(path):
        return None
    try:
        values = json.loads(decode_saved(read_saved(path, _MAX_BYTES)))
        check_version(values, _VERSION, path)
        return msgspec.json.decode(msgspec.json.encode(values), type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        loss = "friends will be told of a new key" if kind is _Identity else "all keys will be new"
        raise StorageError(
            f"{clean(str(path))} is damaged ({clean(str(error), 100)}). Restore it from a backup, "
            f"or delete it: {loss}."
        ) from None


def _write(path: Path, value: object) -> None:
    replace_file(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
