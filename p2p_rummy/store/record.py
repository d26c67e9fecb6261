"""What a family has decided about its record: games that are struck out, and changes of name.

The games themselves are in their own folders, so nothing that happens to this file costs a game.
"""

import msgspec

from p2p_rummy.store.home import Home
from p2p_rummy.store.versioned import read_versioned, sole_writer, write_versioned

RECORD = "record.json"
_VERSION = 1
_LOSS = "every game will then count, and you will be asked about names again"


class Namesakes(msgspec.Struct, frozen=True):
    """One key has played under two names. They are one person's, or else two people's."""

    key: str
    first: str
    second: str
    is_one_person: bool


class Record(msgspec.Struct):
    version: int = _VERSION
    struck_out: list[str] = []  # A game goes by the hash of its charter.
    names: list[Namesakes] = []


def read_record(home: Home) -> Record:
    return read_versioned(home.path / RECORD, Record, _VERSION, _LOSS) or Record()


def strike_out(home: Home, game: str, is_out: bool) -> None:
    with sole_writer(home):
        record = read_record(home)
        record.struck_out = [other for other in record.struck_out if other != game] + [
            game
        ] * is_out
        write_versioned(home.path / RECORD, record)


def settle_names(home: Home, names: Namesakes) -> None:
    with sole_writer(home):
        record, pair = read_record(home), {names.first, names.second}
        others = (n for n in record.names if n.key != names.key or {n.first, n.second} != pair)
        record.names = [*others, names]
        write_versioned(home.path / RECORD, record)
