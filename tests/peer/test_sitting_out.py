"""Sitting out never ends a game."""

import pytest
from msgspec.structs import replace

from p2p_rummy.peer.requests import AskToPlay, SitOut
from tests.peer.test_coming_and_going import fair_state, playing, told

pytestmark = pytest.mark.usefixtures("without_the_curve")


@pytest.mark.parametrize(("gap_s", "cut_off"), [(4, True), (0, True), (0, False)])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_of_two_who_sit_out_at_a_table_of_three_one_is_refused(gap_s, cut_off, order):
    world = playing()
    first, second = (world.machines[at] for at in order)
    world.thinking = True
    if cut_off:
        world.isolate(world.machines[2])
    first.handle(SitOut())
    world.run_for(gap_s) if gap_s else None
    second.handle(SitOut())
    world.run_for(5)
    world.cuts.clear()
    state = fair_state(world)
    stayer = second if gap_s else world.machines[1]
    assert (state.standing.hands, len(state.removed), state.seats) == (4, 1, (1, 2, 3))
    assert "The game would end without" in told(stayer)


def test_with_two_seats_to_spare_nobody_waits_for_one_who_is_out_of_reach():
    world = playing(machines=4)
    world.isolate(world.machines[3])
    world.machines[0].handle(SitOut())
    world.run(lambda: world.machines[0].table.membership.leaving, 1)


def test_a_wish_to_sit_out_can_be_taken_back_while_it_waits():
    world = playing()
    ann, _, cy = world.machines
    world.isolate(cy)
    ann.handle(SitOut())
    world.run_for(5)
    assert ann.snapshot.sitting_out
    ann.handle(AskToPlay(False))
    world.cuts.clear()
    assert not fair_state(world).removed


def test_nobody_sits_out_until_the_wish_has_been_repeated():
    world = playing()
    ann, *others = world.machines
    for heartbeat in (machine.table.gossip._heartbeat for machine in others):
        heartbeat._own = lambda own=heartbeat._own: replace(own(), ayes=())
    ann.handle(SitOut())
    world.thinking = True
    world.run_for(10)
    assert not ann.table.membership.leaving
