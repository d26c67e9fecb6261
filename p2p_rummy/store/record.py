"""What a family has decided about its record: games that are struck out, and changes of name.

The games themselves are in their own folders, so nothing that happens to this file costs a game.
"""

import msgspec

from p2p_rummy.store.home import Home
from p2p_rummy.store.versioned import read_versioned, sole_writer, write_versioned
from p2p_rummy.words.messages import say

RECORD = "record.json"
_VERSION = 1
_ADVICE = say(
    "Restore it from a backup, or delete it: every game will then count, and you will be asked "
    "about names again."
)


class Namesakes(msgspec.Struct, frozen=True):
    """One key has played under two names. They are one person's, or else two people's."""

    key: str
    first: str
    second: str
    is_one_person: bool


class Corrections(msgspec.Struct):
    version: int = _VERSION
    struck_out: list[str] = []  # A game goes by the hash of its charter.
    names: list[Namesakes] = []


def read_record(home: Home) -> Corrections:
    return read_versioned(home.path / RECORD, Corrections, _VERSION, _ADVICE) or Corrections()


def strike_out(home: Home, game: str, is_out: bool) -> None:
    with sole_writer(home):
        record = read_record(home)
        others = [other for other in record.struck_out if other != game]
        record.struck_out = [*others, game] if is_out else others
        write_versioned(home.path / RECORD, record)


def settle_names(home: Home, names: Namesakes) -> None:
    with sole_writer(home):
        record, pair = read_record(home), {names.first, names.second}
        others = (n for n in record.names if n.key != names.key or {n.first, n.second} != pair)
        record.names = [*others, names]
        write_versioned(home.path / RECORD, record)
