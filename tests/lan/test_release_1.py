"""Release 1, from the git history and in a venv of its own, at one table with this code."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.lan.releases import install
from tests.lan.test_faults import LONG, assert_all_stayed
from tests.processes import Peer, finish_together, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return install(1, tmp_path_factory.mktemp("release-1"))


def seat(lan, kinds, *flags, hands=2):
    (lan.folder / "long.toml").write_text(LONG)
    table = ("--players", len(kinds), "--rules", lan.folder / "long.toml", "--hands", hands)
    peers = [lan.start(1, "new", *table, *flags, kind=kinds[0])]
    return peers + [lan.start(n, "join", *flags, kind=k) for n, k in enumerate(kinds[1:], 2)]


def assert_release_1_finds_it_fair(old, peer):
    log = peer.wait_for("game_over")["log"]
    assert json.loads(Path(log).read_text().partition("\n")[0])["version"] == 1
    assert subprocess.run([*old.program, "verify", log], capture_output=True).returncode == 0


@pytest.mark.parametrize("opener", ["release 1", "this code"])
def test_they_play_together_whichever_opens(make_lan, old, opener):
    peers = seat(make_lan(3), (old, Peer, old) if opener == "release 1" else (Peer, old, Peer))
    assert_all_stayed(peers)
    assert_release_1_finds_it_fair(old, peers[1])


def test_one_machine_is_upgraded_in_mid_game(make_lan, old):
    lan = make_lan(3)
    peers = seat(lan, (old, old, old), "--pace", 0.03, hands=3)
    peers[1].wait_for("turn", 4)
    peers[1].kill()
    peers[1] = lan.start(2, "resume")
    assert_all_stayed(peers)
    assert_release_1_finds_it_fair(old, peers[1])


@pytest.mark.parametrize("proposer", ["release 1", "this code"])
def test_they_agree_to_go_on_without_a_third(make_lan, old, proposer):
    kinds = (old, Peer, Peer) if proposer == "release 1" else (Peer, old, Peer)
    *rest, third = seat(make_lan(3), kinds, "--pace", 0.1, "--give-up-after", 4, hands=1)
    third.wait_for("turn", 2)
    third.kill()
    result = finish_together(rest)
    assert (result["verdict"], len(result["removed"])) == ("fair", 1)


def test_rules_that_it_does_not_know_keep_release_1_out_and_both_are_told(make_lan, old):
    lan = make_lan(2)
    (lan.folder / "clock.toml").write_text(LONG + "turn_seconds = 30\n")
    opener = lan.start(1, "new", "--players", 2, "--rules", lan.folder / "clock.toml")
    guest = lan.start(2, "join", kind=old)
    assert guest.exit_code() == 1 and "Upgrade this one" in guest.errors
    wait_until(lambda: "P2 must upgrade" in opener.errors, 10, lambda: opener.errors)
    assert not opener.all("started")


def test_release_1_says_to_upgrade_for_a_version_2_game_and_leaves_its_files(make_lan, old):
    lan = make_lan(2)
    opener = lan.start(1, "new", "--players", 2, "--bots", 1, "--pace", 5)
    log = Path(opener.wait_for("started")["log"])
    watcher = lan.start(2, "watch", kind=old)
    wait_until(lambda: "Upgrade this one" in watcher.errors, 30, lambda: watcher.errors)
    assert not watcher.all("started")

    opener.kill()
    before = {path: path.read_bytes() for path in log.parent.iterdir()}
    for command, code in ((["verify", log], 2), (["resume", "--autoplay", "--repair"], 1)):
        line = [*lan.prefix(1), *old.program, *command]
        result = subprocess.run(line, capture_output=True, text=True, env=lan.env(1), timeout=60)
        assert result.returncode == code and "Upgrade" in result.stdout + result.stderr
    assert {path: path.read_bytes() for path in log.parent.iterdir()} == before
