"""What the scenes of version 3 share: their catalogue, and seats that play for real."""

from collections.abc import Callable
from typing import NamedTuple

from p2p_rummy.bots.steady import Steady
from p2p_rummy.log.state import Moving
from tests.sim.forger import Forger


class Scene(NamedTuple):
    play: Callable[[], Forger]  # This returns a forger whose header and lines are the log.
    verdict: str
    fails_at: str | None
    because: str


CATALOGUE: dict[str, Scene] = {}


def scene(verdict="fair", fails_at=None, because=""):
    def enter(function):
        CATALOGUE[function.__name__] = Scene(function, verdict, fails_at, because)
        return function

    return enter


def foul(fails_at, because):
    return scene("cheated", fails_at, because)


def moves_in(forger):
    """Return the seat and the text of each move so far."""
    entries = (line for line in forger.lines if "move" in getattr(line, "body", {}))
    return [(entry.seat, entry.body["move"]) for entry in entries]


def view_of_turn(forger):
    """Sign what is due up to the next move, and return the mover's view. At the end it is None."""
    forger.play_until(lambda state: isinstance(state.stage, Moving) or state.ended)
    state = forger.state
    return None if state.ended else forger.seats[state.due[0]].view(state)


def entry_for(forger, move):
    seat = forger.seats[forger.state.due[0]]
    return seat.entry(forger.state, seat.play(forger.state, move))


def make(forger, move):
    forger.add(entry_for(forger, move))


def play_well(forger, until=lambda view: False, choose=lambda view: Steady().move(view)):
    """Play until `until` holds of the mover's view, and return that view. At the end it is None."""
    while (view := view_of_turn(forger)) and not until(view):
        make(forger, choose(view))
    return view


def first_deal(attempt, rules, machines=2, hands=1):
    """Try one set of secrets after another, and return the first table at which `attempt` holds."""
    for keys in range(60):
        forger = Forger(rules, machines, hands, keys=keys, version=3)
        if attempt(forger):
            return forger
    raise AssertionError("no deal suits the scene")
