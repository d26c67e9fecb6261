"""A home's long-lived key, and the keys of the people whom it has played."""

import secrets
from collections.abc import Iterable

import msgspec

from p2p_rummy.crypto.signing import Signer
from p2p_rummy.log.charter import Player
from p2p_rummy.log.encoding import Bytes32
from p2p_rummy.log.identity import Acquaintances, Recognition, fingerprint_of, recognise, trusting
from p2p_rummy.store.home import Home
from p2p_rummy.store.versioned import read_versioned, sole_writer, write_versioned
from p2p_rummy.words.messages import say

IDENTITY, PEOPLE = "identity.json", "people.json"
_VERSION = 1
_MAX_PEOPLE = 5000


class _Identity(msgspec.Struct, frozen=True, kw_only=True):
    version: int = _VERSION
    secret: Bytes32


class _PeopleFile(msgspec.Struct, frozen=True):
    version: int = _VERSION
    people: dict[str, str] = {}  # The fingerprint of each name's key.


def own_identity(home: Home) -> bytes:
    """Return the secret key that this home's seats show. It is empty if identities are off."""
    return lasting_secret(home) if home.settings().identity else b""


def lasting_secret(home: Home) -> bytes:
    """Return this home's secret key, making it on first use."""
    with sole_writer(home):
        if not (identity := _identity(home)):
            identity = _Identity(secret=secrets.token_bytes(32))
            write_versioned(home.path / IDENTITY, identity)
    return identity.secret


def own_public_key(home: Home) -> bytes:
    """Return this home's public key, or empty bytes if it has none yet."""
    identity = _identity(home)
    return Signer(identity.secret).public if identity else b""


def own_fingerprint(home: Home) -> str:
    return fingerprint_of(own_public_key(home))


def acquaintances(home: Home) -> Acquaintances:
    advice = say("Restore it from a backup, or delete it: all keys will be new.")
    saved = read_versioned(home.path / PEOPLE, _PeopleFile, _VERSION, advice)
    return saved.people if saved else {}


def remember(home: Home, players: Iterable[Player]) -> None:
    """Record the keys of players who are new. A name keeps the first key that it came with."""
    with sole_writer(home):
        people = known = acquaintances(home)
        for player in players:
            if recognise(player, people) is Recognition.STRANGER and len(people) < _MAX_PEOPLE:
                people = trusting(player, people)
        if people != known:
            write_versioned(home.path / PEOPLE, _PeopleFile(people=dict(people)))


def trust(home: Home, player: Player) -> None:
    """Tie the player's name to their key from now on, or to no key if they have none."""
    with sole_writer(home):
        write_versioned(
            home.path / PEOPLE, _PeopleFile(people=trusting(player, acquaintances(home)))
        )


def forget(home: Home, name: str) -> None:
    with sole_writer(home):
        others = {known: key for known, key in acquaintances(home).items() if known != name}
        write_versioned(home.path / PEOPLE, _PeopleFile(people=others))


def _identity(home: Home) -> _Identity | None:
    advice = say("Restore it from a backup, or delete it: friends will be told of a new key.")
    return read_versioned(home.path / IDENTITY, _Identity, _VERSION, advice)
