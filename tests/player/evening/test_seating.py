"""Which saved seat a person gets back, in a home that holds the three seats of one game."""

import shutil
from pathlib import Path

import pytest

from p2p_rummy.errors import RummyError
from p2p_rummy.node.plans import JoinTable, Options, Resume
from p2p_rummy.player.evening import seating
from p2p_rummy.store.game import InUse
from tests.player.evening.visitor import own_home

V2 = Path(__file__).parents[2] / "fixtures" / "v2"


@pytest.fixture
def home():
    """Ann and Ben have paused a game that Cy had left."""
    for name in ("ann", "ben", "cy"):
        shutil.copytree(V2 / name / "games", own_home().games_path, dirs_exist_ok=True)
    return own_home()


@pytest.fixture
def take_place(home, monkeypatch):
    """Returns whose seat was taken, or "new". The seats of those in `in_use` are refused."""

    def take_place(plan, name, in_use=()):
        def resume_seat(path, plan, options):
            (game,) = (game for game in home.games() if game.folder == path)
            (owner,) = filter(game.is_seat_of, ("Ann", "Ben", "Cy"))
            if owner in in_use:
                raise InUse(owner)
            return owner

        monkeypatch.setattr(seating, "resume_seat", resume_seat)
        monkeypatch.setattr(seating, "join_table", lambda *_: "new")
        return seating.take_place(plan, Options(home, name))

    return take_place


@pytest.mark.parametrize("name", ["Ann", "ben"])
def test_a_name_tells_apart_two_seats_of_one_home(take_place, name):
    assert take_place(Resume(None), name) == name.title()


@pytest.mark.parametrize(("in_use", "free"), [("Ann", "Ben"), ("Ben", "Ann")])
def test_with_no_name_it_is_the_seat_that_is_not_being_played(take_place, in_use, free):
    assert take_place(Resume(None), "", [in_use]) == free


def test_whoever_is_playing_their_seat_already_does_not_get_another(take_place):
    with pytest.raises(InUse):
        take_place(Resume(None), "Ann", ["Ann"])


def test_a_former_seat_is_taken_only_to_rejoin(home, take_place):
    assert take_place(Resume(None, rejoin=True), "Cy") == "Cy"
    for game in home.games():
        if game.resumable:
            shutil.rmtree(game.folder)
    with pytest.raises(RummyError, match="add --rejoin"):
        take_place(Resume(None), "Cy")


@pytest.mark.parametrize(
    ("name", "late", "seat"), [("Cy", True, "Cy"), ("Di", True, "new"), ("Cy", False, "new")]
)
def test_whoever_asks_to_be_dealt_in_where_they_have_sat_comes_back(
    home, take_place, name, late, seat
):
    table = next(game.id for game in home.games() if game.resumable)
    assert take_place(JoinTable(table, b"", (), watch=False, late=late), name) == seat
