"""The addresses at which this home has found a table, after someone typed them."""

import msgspec

from p2p_rummy.store.home import Home
from p2p_rummy.store.versioned import read_versioned, sole_writer, write_versioned
from p2p_rummy.words.messages import say

ADDRESSES = "addresses.json"
_VERSION = 1
_MAX_KEPT = 5
_ADVICE = say(
    "Restore it from a backup, or delete it: you will have to type a friend's address again."
)


class Visit(msgspec.Struct, frozen=True):
    address: str  # HOST:PORT, with the host in numbers.
    table: str


class _AddressesFile(msgspec.Struct, frozen=True):
    version: int = _VERSION
    visits: list[Visit] = []


def visits_of(home: Home) -> list[Visit]:
    """Return the addresses that have worked, the latest first."""
    saved = read_versioned(home.path / ADDRESSES, _AddressesFile, _VERSION, _ADVICE)
    return saved.visits[:_MAX_KEPT] if saved else []


def remember_visit(home: Home, visit: Visit) -> None:
    home.prepare()
    with sole_writer(home):
        earlier = [other for other in visits_of(home) if other.address != visit.address]
        write_versioned(home.path / ADDRESSES, _AddressesFile(visits=[visit, *earlier][:_MAX_KEPT]))


def forget_visit(home: Home, address: str) -> None:
    with sole_writer(home):
        others = [visit for visit in visits_of(home) if visit.address != address]
        write_versioned(home.path / ADDRESSES, _AddressesFile(visits=others))
