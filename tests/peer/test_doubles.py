"""A machine that hears its own seat alive elsewhere signs nothing, and says why."""

import pytest

from p2p_rummy.peer.machine import Listening
from p2p_rummy.peer.messages import Objection, pack, unpack
from tests.peer.test_coming_and_going import fair_state, playing, told
from tests.sim.scenes import to_move
from tests.sim.world import Host

pytestmark = pytest.mark.usefixtures("without_the_curve")


def table(**settings):
    world = playing(hands=1, **settings)
    world.thinking, world.delay_s = True, 0.0
    for number, machine in enumerate(world.machines):
        machine.handle(Listening((f"10.0.0.{number}:1",)))
    world.run_for(3)
    return world, to_move(world)[0]


def resume_at(machine, address):
    machine.resume()
    machine.core.handle(Listening((address,)), machine.world.now)
    for other in machine.world.machines:
        if other.link != machine.link:
            other.hear(machine.link, b"")


def copy_of(machine):
    copy = Host(machine.world, machine.name, machine.keyring)
    copy.disk.restore(machine.disk.backup())
    machine.world.copies.append(copy)
    resume_at(copy, "10.0.0.9:1")
    return copy


@pytest.mark.parametrize("version", [1, 2])
def test_the_later_of_two_runs_stops_before_it_signs_and_the_earlier_plays_on(version):
    world, mover = table(version=version)
    journal, copy = mover.disk.journal, copy_of(mover)
    world.thinking = False
    world.run(lambda: not copy.core, 4)
    assert copy.disk.journal == journal and "another computer" in str(copy.snapshot.turned_away)
    assert not fair_state(world).removed


def test_the_earlier_run_signs_nothing_for_as_long_as_it_hears_a_later_one():
    world, mover = table()
    copy = copy_of(mover)
    mover.tamper = lambda _, message: [] if isinstance(message, Objection) else [pack(message)]
    world.run_for(15)
    assert not mover.table.asked
    assert "Another p2p-rummy is playing your seat" in told(mover)
    copy.stop()
    world.run(lambda: mover.table.asked, 10)


@pytest.mark.parametrize(("address", "wait_s"), [(None, 1.5), ("10.0.0.9:1", 6)])
def test_a_restart_waits_only_if_its_last_run_was_at_another_address(address, wait_s):
    world, mover = table()
    address = address or f"10.0.0.{world.machines.index(mover)}:1"
    mover.stop()
    resume_at(mover, address)
    world.run(lambda: mover.table.asked, wait_s)
    assert not told(mover)


def test_an_old_objection_does_not_stop_a_later_run():
    world, mover = table()
    frames, copy = [], copy_of(mover)
    mover.tamper = lambda _, message: frames.append(pack(message)) or [pack(message)]
    world.run(lambda: not copy.core, 4)
    mover.stop()
    world.run_for(5)
    resume_at(copy, "10.0.0.9:1")
    objections = [frame for frame in frames if isinstance(unpack(frame), Objection)]
    for frame in objections:
        copy.hear(other_than(mover).link, frame)
    assert objections and copy.core


def other_than(machine):
    return next(other for other in machine.world.machines if other is not machine)


def test_old_pings_that_a_cheat_plays_back_hold_a_resumed_seat_up_only_once():
    world, mover = table()
    cheat, pings = other_than(mover), []
    for _ in range(10):
        world.run_for(1)
        pings.append(cheat.table.presence.pings[mover.link])
    mover.stop()
    world.run_for(5)
    resume_at(mover, "10.0.0.9:1")
    for ping in pings[:3]:
        mover.hear(cheat.link, pack(ping))
        world.run_for(2)
    assert mover.table.asked
