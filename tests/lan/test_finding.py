"""Finding each other: behind a firewall, after a lost link, and from another house."""

import json

import pytest

from tests.processes import Person, finish_together

pytestmark = pytest.mark.slow

ONE_HAND = "--rules", "basic", "--players", 2, "--hands", 1


def test_a_table_behind_a_firewall_is_listed_can_be_joined_and_goes_when_it_is_killed(make_lan):
    lan = make_lan(2)
    lan.block_incoming(1)
    opener = lan.start(1, "new", "--table", "Den", *ONE_HAND)
    opener.wait_for("table")
    assert "Den: behind a firewall" in lan.run(2, "tables", "--wait", 3).stdout
    (listed,) = json.loads(lan.run(2, "tables", "--json", "--wait", 3).stdout)
    assert (listed["name"], listed["open"]) == ("Den", True)
    assert "note     Table: Den is heard, but takes no call" in lan.run(2, "doctor").stdout
    joiner, onlooker = lan.start(2, kind=Person), lan.start(2, kind=Person, name="Cy")
    row = onlooker.expect(r"(\d+): Join Den")[1]
    joiner.type(joiner.expect(r"(\d+): Join Den")[1])
    joiner.expect("P1")
    joiner.expect("Ready")
    opener.kill()
    onlooker.expect(rf"{row}: \(gone\)")


def test_a_menu_that_has_stopped_asking_looks_again_at_a_key(make_lan):
    lan = make_lan(2)
    with lan.eavesdropping(2, answers=False) as heard:
        menu = lan.start(1, kind=Person)
        for _ in range(4):  # These are the first queries. The next comes 20 s after the last.
            next(heard)
        menu.type("")
        # Queries that had died down would not come twice within so few seconds.
        first, second = (next(heard).at for _ in range(2))
    assert second - first < 10


def test_each_interface_announces_only_its_own_address(make_lan):
    lan = make_lan(2)
    lan.add_docker_address(1)
    with lan.eavesdropping(2, answers=True) as packets:
        lan.start(1, "new")
        heard = b"".join(next(packets).data for _ in range(4))
    assert bytes([10, 77, 0, 1]) in heard and bytes([172, 17, 0, 1]) not in heard


def test_two_houses_play_over_a_vpn_by_the_manuals_recipe_and_the_menu_remembers(make_lan):
    lan = make_lan(3)
    lan.cut(1, 2)
    lan.route_a_vpn(hub=3, hosts=(1, 2))
    opener = lan.start(1, "new", "--table", "Den", kind=Person)
    opener.expect(r"Friends on this network can run: p2p-rummy join 10\.77\.0\.1:47800")
    address = opener.expect(r"Friends on your VPN can run: p2p-rummy join (\S+)")[1]
    opener.kill()
    opener = lan.start(1, "new", *ONE_HAND)
    opener.wait_for("table")
    assert "takes a call" in lan.run(2, "doctor", address).stdout
    assert finish_together([opener, lan.start(2, "join", address)])["verdict"] == "fair"
    lan.start(1, "new", "--table", "Next week")
    lan.start(2, kind=Person).expect("Join Next week")
