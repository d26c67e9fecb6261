"""A seat that the table went on without is kept for as long as it might come back."""

import time

import pytest

from p2p_rummy.store.game import GameFolder, forget_former_seats
from p2p_rummy.store.home import Home
from p2p_rummy.store.summary import SUMMARY
from tests.store.folders import LOG, contents, lines

DAY_S = 24 * 3600


@pytest.fixture
def former(shared):
    """Its log stops in mid-game. The whole one is in `whole.jsonl`, beside the games."""
    (shared.parents[1] / "whole.jsonl").write_bytes((shared / LOG).read_bytes())
    (shared / LOG).write_bytes(b"".join(lines(shared / LOG)[:5]))
    GameFolder.reopen(shared).close("former")
    return shared


def sweep(folder, after_days):
    forget_former_seats(Home(folder.parents[1]), time.time() + after_days * DAY_S)
    return set(contents(folder)) - {SUMMARY}


def test_it_stays_while_its_game_may_be_going_on_and_goes_after_90_days(former):
    log = contents(former)[LOG]
    assert {"former-seat.json", "journal.jsonl"} <= sweep(former, after_days=89)
    assert sweep(former, after_days=91) == {LOG} and contents(former)[LOG] == log


def test_it_goes_once_the_home_has_seen_the_end_of_its_game(former):
    watched = former.with_name(former.name[:-6] + "abcdef")
    watched.mkdir()
    (former.parents[1] / "whole.jsonl").rename(watched / LOG)
    assert sweep(former, after_days=0) == {LOG}


def test_a_seat_that_is_still_in_its_game_or_is_being_played_is_never_touched(former):
    asking_to_come_back = GameFolder.reopen(former)
    assert "former-seat.json" in sweep(former, after_days=1000)
    asking_to_come_back.load(repair=False)
    asking_to_come_back.close()
    assert "seat.json" in sweep(former, after_days=1000)
