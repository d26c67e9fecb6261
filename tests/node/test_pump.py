"""A real node, on its own thread and folder, with nothing in front of it."""

import asyncio
import socket
import threading

import pytest

from p2p_rummy import load_rules, parse_move, verify_log
from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.bots.steady import Steady
from p2p_rummy.errors import RummyError
from p2p_rummy.node.plans import NewTable, Resume
from p2p_rummy.node.starting import open_table, resume_seat
from p2p_rummy.peer.requests import SetAway
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.game import GameFolder, InUse
from p2p_rummy.store.people import acquaintances
from p2p_rummy.store.stand_in import StandInRecord
from tests.node.seats import options_of, play_together, running

SOLO = NewTable(load_rules("basic"), bots=1, hands=1, solo=True)


def test_no_step_is_shown_before_it_is_in_the_log(tmp_path):
    node = open_table(SOLO, options_of(tmp_path, autoplay=True))

    def check(snapshot):
        if snapshot.state and snapshot.moments:
            assert f'"step":{snapshot.state.step - 1}'.encode() in node.log.read_bytes()

    end = asyncio.run(running(node, lambda snapshot: snapshot.done, check))
    assert verify_log(node.log).head == end.state.head.hex() and node.port == 0
    assert {path.name for path in node.log.parent.iterdir()} == {"log.jsonl", "summary.json"}


def test_a_seat_is_held_while_it_runs_and_is_resumed_where_it_stopped(tmp_path):
    options = options_of(tmp_path)
    node = open_table(SOLO, options)

    def try_to_take_it(snapshot):
        if snapshot.state and snapshot.asked:
            with pytest.raises(InUse):
                resume_seat(node.log.parent, Resume(None), options)

    first = asyncio.run(
        running(node, lambda snapshot: snapshot.state and snapshot.asked, try_to_take_it)
    )
    again = resume_seat(node.log.parent, Resume(None), options)
    second = asyncio.run(running(again, lambda snapshot: snapshot.state and snapshot.asked))
    assert (second.state.head, second.view.hand) == (first.state.head, first.view.hand)


def test_a_solo_game_has_nobody_to_look_for_and_stays_free_to_resume(tmp_path):
    options = options_of(tmp_path)
    node = open_table(SOLO, options)
    asyncio.run(running(node, lambda snapshot: snapshot.state and snapshot.asked))
    with pytest.raises(RummyError, match="nobody to look for"):
        resume_seat(node.log.parent, Resume(None, at=("127.0.0.1:1",)), options)
    GameFolder.reopen(node.log.parent).close()


def test_it_records_from_which_step_a_stand_in_played(tmp_path):
    node, asked_at = open_table(SOLO, options_of(tmp_path)), []

    def step_away(snapshot):
        if snapshot.state and snapshot.asked and not asked_at:
            asked_at.append(snapshot.state.step)
            node.request(SetAway(True))

    asyncio.run(running(node, lambda s: asked_at and s.state.step > asked_at[0], step_away))
    record = StandInRecord(node.log)
    assert record.played(1, asked_at[0]) and not record.played(1, asked_at[0] - 1)


def test_a_full_disk_stops_it_with_that_error(tmp_path, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(GameFolder, "append_journal", fail)
    with pytest.raises(StorageError, match="disk is full"):
        asyncio.run(running(open_table(SOLO, options_of(tmp_path)), lambda _: False))


@pytest.mark.parametrize("level", ["sharp", "steady"])
@pytest.mark.parametrize("thought", [lambda *_: 1 / 0, lambda *_: parse_move("discard JK")])
def test_a_bot_that_fails_has_a_move_made_for_it_and_that_is_said_once(
    level, thought, tmp_path, monkeypatch
):
    monkeypatch.setattr(LEVELS[level], "move", thought)
    options, notices = options_of(tmp_path, autoplay=True, level=level), []

    def has_played_on(snapshot):
        notices.extend(snapshot.notices)
        return snapshot.done or (snapshot.state and snapshot.state.step > 20)

    asyncio.run(running(open_table(SOLO, options), has_played_on))
    (notice,) = notices
    assert "A bot met an error" in str(notice) and "errors.log" in str(notice)
    assert "Traceback" in (options.home.path / "errors.log").read_text()


def test_a_bot_that_never_answers_does_not_keep_it_running(tmp_path, monkeypatch):
    options = options_of(tmp_path, autoplay=True)
    thinking, released = threading.Event(), threading.Event()
    monkeypatch.setattr(Steady, "move", lambda *_: thinking.set() or released.wait(60))
    assert asyncio.run(running(open_table(SOLO, options), lambda _: thinking.is_set())).stopped
    released.set()


def test_a_seat_is_given_up_in_good_order_however_often_it_is_told_to_stop(tmp_path):
    options = options_of(tmp_path, autoplay=True)
    node = open_table(NewTable(SOLO.rules, players=2, bots=1), options)

    async def keep_cancelling():
        is_playing = asyncio.Event()
        task = asyncio.create_task(
            node.run(lambda snapshot: snapshot.state and snapshot.view and is_playing.set())
        )
        await is_playing.wait()
        while task.cancel():
            await asyncio.sleep(0)
        assert task.cancelled()

    asyncio.run(keep_cancelling())
    GameFolder.reopen(node.log.parent).close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", node.port))


def test_two_nodes_play_to_one_log_and_remember_each_others_keys(tmp_path):
    ann, bo = (options_of(tmp_path, name, autoplay=True) for name in ("Ann", "Bo"))
    one, other = (node.log for node in asyncio.run(play_together([ann, bo], lambda s: s.done)))
    assert one.read_bytes() == other.read_bytes() and verify_log(one).verdict == "fair"
    assert acquaintances(ann.home)["Bo"] == acquaintances(bo.home)["Bo"]
