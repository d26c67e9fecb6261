"""Release 2 at one table with this code."""

import subprocess

import pytest

from tests.lan.releases import install
from tests.lan.test_living_table import BRIEF
from tests.processes import Peer, finish_together

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return install(2, tmp_path_factory.mktemp("release-2"))


@pytest.mark.parametrize("opener", ["release 2", "this code"])
def test_they_play_together_with_a_latecomer_and_an_upgrade_in_mid_game(make_lan, old, opener):
    lan = make_lan(3)
    first, second = (old, Peer) if opener == "release 2" else (Peer, old)
    (lan.folder / "brief.toml").write_text(BRIEF)
    table = ("--rules", lan.folder / "brief.toml", "--hands", 6, "--table", "Sunday")
    peers = [
        lan.start(1, "new", "--players", 2, *table, "--pace", 0.8, "--let-in", kind=first),
        lan.start(2, "join", "--let-in", kind=second),
    ]
    peers[0].wait_for("turn")
    peers.append(lan.start(3, "join", "Sunday", "--late", kind=second))
    peers[2].wait_for("dealt")

    upgraded = 0 if first is old else 1
    peers[upgraded].kill()
    peers[upgraded] = lan.start(upgraded + 1, "resume")
    result = finish_together(peers)
    assert (result["verdict"], len(result["admitted"]), result["removed"]) == ("fair", 1, [])
    log = peers[0].wait_for("game_over")["log"]
    assert subprocess.run([*old.program, "verify", log], capture_output=True).returncode == 0


def test_release_2_is_told_to_upgrade_for_a_game_that_it_does_not_know(make_lan, old):
    lan = make_lan(2)
    lan.start(1, "new", "--rules", "gin")
    guest = lan.start(2, "join", kind=old)
    assert guest.exit_code() != 0 and "Upgrade this one" in guest.errors
