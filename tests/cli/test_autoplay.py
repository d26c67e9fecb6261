"""The events of --autoplay, for a simulated game that goes on without one of its seats."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from p2p_rummy.cli.autoplay import _Events
from p2p_rummy.log.referee import Referee
from p2p_rummy.peer import requests
from p2p_rummy.peer.snapshot import InGame, Moment
from tests.sim.scenes import in_play, let_play


@pytest.fixture(scope="module")
def world():
    world = in_play(hands=2)
    world.machines[2].handle(requests.LeaveForGood())
    let_play(world)
    return world


def events_for(world, capsys, seat, view):
    """As a machine tells them that catches up on the whole game at once."""
    referee, moments = Referee(world.header.charter), []
    for step in world.machines[0].table.ledger.chain.steps:
        before = referee.state
        referee.apply(step)
        moments.append(Moment(before, referee.state, view(referee.state)))
    snapshot = InGame("table", 0.0, seat=seat, state=referee.state, moments=tuple(moments))
    _Events(SimpleNamespace(port=0, log=Path("log.jsonl")), None).update(snapshot)
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def after_the_removal(events):
    names = [event["event"] for event in events]
    return set(names[names.index("removed") + 1 :])


def test_a_seat_that_is_out_is_told_of_no_deal_or_turn(world, capsys):
    table = world.machines[2].table
    events = events_for(world, capsys, table.person, table.view)
    assert after_the_removal(events) == {"hand_over"}
    held = [event["cards"] for event in events if event["event"] in ("dealt", "turn")]
    assert held and all(held)


def test_a_watcher_is_told_of_every_deal_and_turn(world, capsys):
    events = events_for(world, capsys, 0, lambda state: None)
    assert after_the_removal(events) == {"dealt", "turn", "hand_over"}
    assert not any(event.get("cards") for event in events)
