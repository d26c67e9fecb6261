import os
import sysconfig

import pytest
from hypothesis import HealthCheck, settings

from tests.sim.once import each_check_once
from tests.sim.toy_crypto import toy_crypto
from tests.sim.world import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
# The tests start the program some hundreds of times, and it would compile itself each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Advice names the program by its bare name only if that is on the path.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
os.environ.pop("UV", None)


@pytest.fixture(autouse=True)
def own_home_and_loopback(tmp_path, monkeypatch):
    """No test touches the user's games, or announces anything beyond this machine."""
    monkeypatch.setenv("P2P_RUMMY_HOME", os.fspath(tmp_path / "home"))
    monkeypatch.setenv("P2P_RUMMY_INTERFACE", "127.0.0.1")


@pytest.fixture
def checks_shared():
    with each_check_once():
        yield


@pytest.fixture
def without_the_curve():
    """For tests of who says what when, which need no real proof."""
    with toy_crypto(), each_check_once(keep_openings=False):
        yield


@pytest.fixture(scope="session")
def fair_game():
    """Three machines, after two hands of Contract with nothing going wrong."""
    world = World(seed=1, machines=3, hands=2)
    world.run()
    return world
