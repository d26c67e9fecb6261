"""Finding the small files of a home that can't be read, because they are damaged or newer."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from p2p_rummy.errors import RummyError
from p2p_rummy.store.addresses import ADDRESSES, visits_of
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.people import IDENTITY, PEOPLE, acquaintances, own_public_key
from p2p_rummy.store.record import RECORD, read_record
from p2p_rummy.store.rulesfile import load_rules
from p2p_rummy.store.saved import LOG
from p2p_rummy.store.stand_in import StandInRecord

Holds = Literal["settings", "identity", "people", "record", "addresses", "rules", "stand-in"]


class Damage(NamedTuple):
    holds: Holds
    path: Path


def first_damage(home: Home) -> Damage | None:
    """Of a saved game, only the stand-in's record is read. The rest is checked on a resume."""
    for holds, path, read in _small_files(home):
        try:
            read()
        except RummyError:
            return Damage(holds, path)
    return None


def _small_files(home: Home) -> Iterator[tuple[Holds, Path, Callable[[], object]]]:
    yield "settings", home.path / "settings.json", home.settings
    yield "identity", home.path / IDENTITY, partial(own_public_key, home)
    yield "people", home.path / PEOPLE, partial(acquaintances, home)
    yield "record", home.path / RECORD, partial(read_record, home)
    yield "addresses", home.path / ADDRESSES, partial(visits_of, home)
    for path in home.path.glob("rules/*.toml"):
        yield "rules", path, partial(load_rules, path)
    for path in home.games_path.glob("*/stand-in.json"):
        yield "stand-in", path, partial(_read_stand_in, path)


def _read_stand_in(path: Path) -> None:
    if problem := StandInRecord(path.with_name(LOG)).problem:
        raise StorageError(problem)
