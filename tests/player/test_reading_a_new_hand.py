"""No clock runs while people read the cards that they have just been dealt."""

import pytest

from p2p_rummy.player.questions.question import Kind
from tests.player.seated import Seated
from tests.sim.world import World

pytestmark = pytest.mark.usefixtures("without_the_curve")


def just_dealt(rules, wanted):
    """Return a person who is asked the `wanted` kind of question as soon as they have cards."""
    for seed in range(20):
        world = World(seed=seed, machines=3, rules=rules, hands=1)
        person = Seated(world.machines[1])
        world.run(lambda person=person: person.player.turn.view)
        world.run_for(1)
        if person.kind is wanted and person.player.turn.asked:
            return world, person
    raise AssertionError("No deal began that way.")


def test_the_first_may_i_waits_until_the_hand_can_have_been_read():
    world, person = just_dealt({"based_on": "shanghai"}, Kind.MAY_I)
    usual_s = person.state.charter.rules.may_i_seconds
    world.run_for(usual_s + 10)
    assert not person.sent
    world.run_for(20)
    assert person.sent[0] == "pass"


def test_so_does_the_clock_of_the_first_turn():
    world, person = just_dealt({"based_on": "basic", "turn_seconds": 15}, Kind.TURN)
    world.run_for(22)
    assert "Your time is up" not in person.story
    world.run_for(20)
    assert "Your time is up" in person.story
