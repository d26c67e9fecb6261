"""Each earlier release, from the git history, meets this code on a sealed LAN."""

import json
from pathlib import Path

import pytest

from tests.lan.releases import COMMITS, install
from tests.lan.test_faults import LONG
from tests.processes import finish_together, wait_until

pytestmark = pytest.mark.slow


def wait_until_told(peer, words):
    wait_until(lambda: words in peer.errors, 60, lambda: peer.errors)


@pytest.mark.parametrize("release", COMMITS)
def test_it_is_told_to_upgrade_and_its_game_is_then_finished(make_lan, tmp_path, release):
    lan, old = make_lan(4), install(release, tmp_path / "release")
    (lan.folder / "long.toml").write_text(LONG)
    table = ("--players", 2, "--rules", lan.folder / "long.toml", "--hands", 2)
    first = lan.start(1, "new", *table, "--pace", 0.5, kind=old)
    second = lan.start(2, "join", "--pace", 0.5, kind=old)
    second.wait_for("turn", 2)

    first.kill()
    first = lan.start(1, "resume")
    wait_until_told(first, "P2 has an older p2p-rummy")
    wait_until_told(second, "Upgrade this one")

    second.kill()
    result = finish_together([first, lan.start(2, "resume")])
    assert (result["verdict"], result["removed"]) == ("fair", [])
    header = Path(first.wait_for("game_over")["log"]).read_text().partition("\n")[0]
    assert json.loads(header)["version"] == release

    opener, guest = lan.start(3, "new", "--players", 2), lan.start(4, "join", kind=old)
    wait_until_told(guest, "Upgrade this one")
    wait_until_told(opener, "Someone at 10.77.0.4 has an older p2p-rummy")
