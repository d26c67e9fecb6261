"""Games brought to a point from which a test takes over."""

from p2p_rummy.log.audit import audit
from p2p_rummy.log.encoding import encode
from p2p_rummy.log.state import Moving
from tests.sim.world import World

RULES = {"based_on": "basic", "cards_dealt": 5, "stalemate_rounds": 3}


def in_play(machines=3, seed=7, may_i=False, **settings):
    """The cards are dealt, and everybody is thinking."""
    world = World(seed=seed, machines=machines, rules=RULES | {"may_i": may_i}, **settings)
    world.thinking = True
    world.run(lambda: all(isinstance(m.table.state.stage, Moving) for m in world.machines))
    return world


def to_move(world):
    """The machines, starting with the one whose turn it is."""
    return sorted(world.machines, key=lambda machine: not machine.table.asked)


def let_play(world):
    world.thinking = False
    world.run()


def log_of(header, lines):
    return b"".join(encode(line) + b"\n" for line in (header, *lines))


def finding_of(header, lines):
    return audit(enumerate(log_of(header, lines).decode().splitlines(keepends=True), 1))
