import pytest

from tests.sim.world import World
from tests.store import folders


@pytest.fixture(scope="package")
def world():
    """Two machines at the end of a short game."""
    world = World(
        seed=2, machines=2, rules={"based_on": "basic", "cards_dealt": 5, "stalemate_rounds": 1}
    )
    world.run()
    return world


@pytest.fixture
def shared(world):
    return folders.shared_game(world)


@pytest.fixture
def solo():
    return folders.solo_game()
