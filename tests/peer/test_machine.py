"""A whole stay: the lobby, the bots, sleep, and the version that is played."""

import pytest

from p2p_rummy.log.audit import audit
from p2p_rummy.peer import requests
from p2p_rummy.peer.messages import WIRE
from p2p_rummy.peer.notices import MustUpgrade, OtherRelease, Refused
from tests.sim.scenes import RULES, in_play, let_play, to_move
from tests.sim.world import World

pytestmark = pytest.mark.usefixtures("without_the_curve")


@pytest.mark.parametrize("victim", range(3))
@pytest.mark.usefixtures("checks_shared")
def test_a_power_cut_at_any_moment_of_the_lobby_ends_in_a_fair_game_or_in_none(victim):
    outcomes = set()
    for fuse in range(16):
        world = World(seed=1, rules=RULES | {"stalemate_rounds": 1}, keys=0, seated=False)
        world.on_power_cut = lambda host: host.disk.has_seat and host.world.after(1, host.resume)
        world.machines[victim].disk.fuse = fuse
        world.run_for(5)
        began = any(machine.table for machine in world.machines)
        outcomes.add(began)
        if began:
            world.run(lambda w=world: all(m.table and m.table.membership.done for m in w.machines))
            assert audit(world.machines[victim].disk.lines()).verdict == "fair"
    assert outcomes == {True, False}


def test_a_bot_that_thinks_for_long_holds_up_no_ping():
    world = in_play()
    mover, other, _ = to_move(world)
    world.thinking, world.think_s = False, 11.0
    step = mover.table.state.step
    while mover.table.state.step < step + 3:
        world.run_for(0.5)
        assert all(item.reachable for item in other.snapshot.missing)
    assert world.now > 11


def test_time_that_a_machine_slept_through_counts_against_nobody():
    world = in_play()
    sleeper = to_move(world)[1]
    world.run_for(2)
    core, sleeper.core = sleeper.core, None
    world.run_for(300)
    sleeper.core, sleeper.give_up_after_s = core, 20
    sleeper.work()
    assert not sleeper.snapshot.giving_up and not any(
        not item.reachable or item.since < world.now for item in sleeper.snapshot.missing
    )
    sleeper.give_up_after_s = None
    world.thinking = False
    sleeper.stop(), sleeper.resume()
    let_play(world)
    assert audit(sleeper.disk.lines()).state.removed == ()


def test_an_illegal_move_is_refused_in_a_notice():
    mover = to_move(in_play())[0]
    mover.handle(requests.MakeMoves((), step=0))
    assert [type(notice) for notice in mover.notices] == [Refused]


def test_a_machine_that_leaves_for_good_stops_once_the_others_have_gone_on():
    world = in_play()
    leaver = world.machines[2]
    leaver.handle(requests.LeaveForGood())
    leaver.handle(requests.Quit(serve_s=30))
    assert not leaver.snapshot.stopped
    world.run(lambda: leaver.snapshot.stopped, limit_s=2)
    assert world.machines[0].table.state.seats == (1, 2)


def test_a_player_with_an_earlier_release_is_named_once_and_a_stranger_is_not():
    world = World(seed=1, rules=RULES)
    ann, bo, _ = world.machines
    for link in (bo.link, bytes(32)) * 2:
        ann.hear(link, b'\x01{"kind":"leave"}')
    assert ann.notices == [MustUpgrade("Bo"), OtherRelease(1, WIRE)]
