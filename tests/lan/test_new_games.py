"""The games of release 3, and a change of computer, with real processes on a sealed LAN."""

import pytest

from tests.lan.test_living_table import BRIEF
from tests.processes import finish_together

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("preset", "players"), [("gin", 2), ("oklahoma", 2), ("500", 3), ("romme", 3), ("kalooki", 3)]
)
def test_each_is_played_to_a_fair_end_through_a_kill_and_a_resume(make_lan, preset, players):
    lan = make_lan(players)
    peers = [lan.start(1, "new", "--rules", preset, "--players", players)]
    peers += [lan.start(host, "join") for host in range(2, players + 1)]
    peers[1].wait_for("turn", 3)
    peers[1].kill()
    peers[1] = lan.start(2, "resume")
    result = finish_together(peers)
    assert (result["verdict"], result["removed"]) == ("fair", [])
    assert max(result["scores"]) >= 100


def test_a_player_whose_laptop_died_has_their_seat_on_another(make_lan):
    lan = make_lan(4)
    (lan.folder / "brief.toml").write_text(BRIEF)
    usual = ("--let-in", "--give-up-after", 4, "--pace", 0.4)
    table = ("--rules", lan.folder / "brief.toml", "--hands", 6, "--table", "Sunday")
    opener = lan.start(1, "new", "--players", 3, *table, *usual)
    others = [lan.start(host, "join", *usual) for host in (2, 3)]
    opener.wait_for("turn")
    opener.kill()
    others[0].wait_for("removed")
    new = lan.start(4, "join", "Sunday", "--late", name="P1")
    result = finish_together([*others, new])
    assert (result["verdict"], result["players"][0], len(result["players"])) == ("fair", "P1", 3)
    assert [change["seat"] for change in result["new_keys"]] == [1]
