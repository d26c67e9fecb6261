"""A frame that makes the machine raise costs its link, and never the game."""

import asyncio

import pytest

from p2p_rummy import load_rules, verify_log
from p2p_rummy.node.plans import NewTable
from p2p_rummy.node.starting import open_table
from p2p_rummy.peer.machine import Machine
from p2p_rummy.peer.notices import Alert
from p2p_rummy.peer.requests import AddBot, ChangeRules, Quit, Say, SetAway
from tests.node.seats import NAMES, options_of, play_together, running

POISON = "This breaks Ann's machine."


@pytest.fixture(autouse=True)
def short_shutting_out(monkeypatch):
    monkeypatch.setattr("p2p_rummy.node.quarantine._FIRST_S", 1.0)


def plant(monkeypatch, victim, breaks_in):
    """Once the victim's machine has heard the poison, that method of it raises for ever."""
    hear, broken = Machine.hear, []

    def hearing(machine, link, frame, now):
        if (machine._name or "Ann") == victim and POISON.encode() in frame:
            broken.append(machine)
        hear(machine, link, frame, now)

    monkeypatch.setattr(Machine, "hear", hearing)
    method = getattr(Machine, breaks_in)

    def breaking(machine, *args):
        result = method(machine, *args)
        return 1 / 0 if machine in broken else result

    monkeypatch.setattr(Machine, breaks_in, breaking)


def play(tmp_path, victim, when, machines=2, watchers=0):
    """Bo says the poison once. Returns the nodes, and the victim's alerts."""
    how = {"autoplay": True, "pace_s": 0.1 * watchers}  # so that a watcher comes in time
    everyone = [options_of(tmp_path, name, **how) for name in NAMES[:machines]]
    alerts, said = [], []

    def on_update(node, snapshot):
        name = node.log.parents[2].name
        if name == "Bo" and not said and when(snapshot):
            said.append(node.request(Say(POISON)))
        if name == victim:
            alerts.extend(str(notice) for notice in snapshot.notices if isinstance(notice, Alert))

    nodes = asyncio.run(play_together(everyone, lambda s: s.done, on_update, watchers))
    assert len({node.log.read_bytes() for node in nodes}) == 1
    assert verify_log(nodes[0].log).verdict == "fair"
    assert "ZeroDivisionError" in (tmp_path / victim / "errors.log").read_text()
    return nodes, alerts


@pytest.mark.parametrize("breaks_in", ["hear", "advance", "snapshot"])
def test_the_game_is_finished_and_the_sender_is_named(breaks_in, tmp_path, monkeypatch):
    plant(monkeypatch, "Ann", breaks_in)
    _, (alert,) = play(tmp_path, "Ann", lambda snapshot: snapshot.state and snapshot.view)
    assert "from Bo's computer" in alert and "errors.log" in alert


def test_an_opener_goes_on_gathering_its_table(tmp_path, monkeypatch):
    plant(monkeypatch, "Ann", "hear")
    _, (alert,) = play(tmp_path, "Ann", lambda snapshot: snapshot.roster)
    assert "errors.log" in alert


def test_a_watcher_goes_on_watching_and_is_given_no_seat(tmp_path, monkeypatch):
    plant(monkeypatch, "Cy", "hear")
    log = tmp_path / "Cy" / "games"
    nodes, _ = play(
        tmp_path, "Cy", lambda s: s.state and s.view and any(log.glob("*/log.jsonl")), 3, 1
    )
    assert not list(nodes[2].log.parent.glob("*seat*"))


def test_an_error_that_no_link_can_have_caused_is_not_hidden(tmp_path, monkeypatch):
    monkeypatch.setattr(Machine, "advance", lambda *_: 1 / 0)
    node = open_table(NewTable(load_rules("basic")), options_of(tmp_path))
    with pytest.raises(ZeroDivisionError):
        asyncio.run(running(node, lambda _: False))


@pytest.fixture
def lobby(tmp_path, monkeypatch):
    """An opener's worker, which raises some time after it has heard the poison."""
    plant(monkeypatch, "Ann", "advance")
    monkeypatch.setattr("p2p_rummy.node.quarantine._FIRST_S", 1000.0)
    return open_table(NewTable(load_rules("basic")), options_of(tmp_path))._worker


def test_of_several_links_the_guilty_one_is_found_and_its_frame_cannot_loop(lobby):
    innocent, guilty = (bytes(32), b"junk"), (bytes([1]) * 32, POISON.encode())
    (vague,) = lobby.work([guilty, innocent], []).snapshot.notices
    assert "ignored" not in str(vague) and lobby.takes_one_link_at_a_time
    assert not lobby.work([innocent], []).snapshot.notices
    (blaming,) = lobby.work([guilty], []).snapshot.notices
    assert "ignored" in str(blaming)
    assert not lobby.work([guilty], []).snapshot.notices


def test_what_the_person_has_asked_for_outlives_the_machine(lobby):
    lobby.work([], [ChangeRules(load_rules("gin"), 3), AddBot(), SetAway(True)])
    after = lobby.work([(bytes(32), POISON.encode())], [Quit()]).snapshot
    assert (after.charter.rules, after.charter.hands) == (load_rules("gin"), 3)
    assert [player.bot for player in after.charter.players] == [False, True]
    assert after.is_away and after.stopped and after.handled == 4
