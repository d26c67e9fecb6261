"""Catching up sends each page once."""

from collections import Counter

import pytest

from p2p_rummy.peer.messages import Items, pack, unpack
from tests.sim.scenes import RULES
from tests.sim.world import World


@pytest.fixture
def paused(checks_shared):
    world = World(seed=3, machines=3, rules=RULES | {"target_score": 10_000}, hands=9)
    world.run(lambda: world.machines[0].table.state.hand == 4)
    world.thinking = True
    world.run_for(3)
    return world


def catch_up(world):
    """How often each line was sent to a new watcher."""
    sent, watcher, carry = Counter(), world.add_watcher(), world.carry

    def counting(source, link, frame):
        message = unpack(frame)
        if link == watcher.link and isinstance(message, Items):
            sent.update((item.step, item.seat) for item in message.items)
        carry(source, link, frame)

    world.carry = counting
    world.run(lambda: watcher.disk.log == world.machines[0].disk.log, limit_s=60)
    return sent


@pytest.mark.parametrize("delay_s", [0.01, 1.0])
def test_each_line_is_sent_once_also_on_a_slow_link(paused, delay_s):
    paused.delay_s = delay_s
    sent = catch_up(paused)
    assert len(sent) > 100 and sent.total() <= 1.05 * len(sent)


@pytest.mark.parametrize("silent", range(3))
def test_a_machine_that_sends_no_page_gives_way_to_another(paused, silent):
    paused.machines[silent].tamper = lambda _, m: [] if isinstance(m, Items) else [pack(m)]
    assert catch_up(paused)


def test_a_page_that_is_lost_is_sent_again(paused):
    paused.loss = 0.3
    assert catch_up(paused)
