"""A spelling is for display alone, so a name with a joiner comes and goes like any other."""

from unittest import mock

import pytest

from p2p_rummy.log.entries import Application
from p2p_rummy.log.state import Moving
from p2p_rummy.peer import requests
from p2p_rummy.peer.ballots import applicants
from p2p_rummy.peer.messages import pack
from tests.player.seated import SHORT
from tests.sim.world import World

pytestmark = pytest.mark.usefixtures("without_the_curve")

ALIREZA = "علی\u200cرضا"


@pytest.fixture
def world():
    world = World(seed=1, machines=3, rules=SHORT, hands=4, names=("Ann", "Bo", ALIREZA))
    world.pace_s = 0.2
    world.run(lambda: all(isinstance(m.table.state.stage, Moving) for m in world.machines))
    return world


def test_an_application_is_not_looked_into_until_its_signature_holds(world):
    ann, _, third = world.machines
    player = ann.table.state.charter.player(3)
    unsigned = Application(seat=3, step=1, prev=bytes(32), player=player, score=0, sig=bytes(64))
    ann.hear(third.link, pack(unsigned))
    assert not ann.snapshot.applicants
    with mock.patch.object(applicants, "why_not", side_effect=AssertionError):
        ann.hear(third.link, pack(unsigned))


def test_they_sit_out_and_come_back(world):
    world.machines[2].handle(requests.SitOut())
    world.run(lambda: world.machines[0].table.state.admitted)
    assert world.machines[0].table.state.admitted[0][0] == 3


def test_they_arrive_late(world):
    late = world.add_latecomer("Mehr\u200cdad")
    world.run(lambda: late.table and late.table.is_playing)
    world.run()
    assert world.machines[0].table.state.name(4) == "Mehr\u200cdad"


@pytest.mark.parametrize("typed", [ALIREZA, ALIREZA.replace("\u200c", "")])
def test_they_take_their_seat_to_another_computer_however_they_spell_it_there(world, typed):
    for machine in world.machines:
        machine.give_up_after_s = 4
    world.machines[2].stop()
    world.run_for(3.5)  # While its last ping is fresh, the seat counts as being played.
    late = world.add_latecomer(typed)
    world.run(lambda: late.table and late.table.is_playing)
    assert late.table.person == 3
