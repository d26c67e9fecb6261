"""Networks as homes really have them, and what the doctor makes of them."""

import json
from itertools import pairwise

import pytest

from tests.processes import Person

pytestmark = pytest.mark.slow


def findings(result):
    lines = (line.split(":")[0].split() for line in result.stdout.partition("\n\n")[0].splitlines())
    return {topic: level for level, topic in lines}


def test_a_machine_with_a_hundred_virtual_interfaces_finds_and_is_found(make_lan):
    lan = make_lan(2)
    lan.shell(1, "ip addr flush dev lan0")
    lan.add_bridges(1, 100)
    lan.move(1, 1)  # so that the real one is the least likely of all
    for host in (1, 2):
        lan.start(host, "new", "--table", f"At {host}").wait_for("table")
    for host in (1, 2):
        listed = json.loads(lan.run(host, "tables", "--json", "--wait", 4).stdout)
        assert sorted(table["name"] for table in listed) == ["At 1", "At 2"]


def test_a_lobby_with_no_network_says_so_until_there_is_one(make_lan):
    lan = make_lan(1)
    lan.shell(1, "ip addr flush dev lan0")
    opener = lan.start(1, "new", kind=Person)
    opener.expect("No network")
    assert "127.0.0.1" not in opener.text
    lan.move(1, 1)
    opener.expect(r"p2p-rummy join 10\.77\.0\.1:47800")


def test_queries_back_off_and_a_table_that_opens_late_is_still_found_by_its_announcement(make_lan):
    lan = make_lan(3)
    with lan.eavesdropping(2, answers=False) as heard:
        menu = lan.start(1, kind=Person)
        times = [next(heard).at for _ in range(5)]
    menu.expect("No table yet.*p2p-rummy doctor")
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert sum(gaps) > 17 and all(later > earlier for earlier, later in pairwise(gaps))
    mute = "chain output { type filter hook output priority 0; udp dport 5353 drop; };"
    lan.shell(1, f"nft 'table ip mute {{ {mute} }}'")
    lan.start(3, "new", "--table", "Late")
    menu.expect("Join Late")


def test_the_doctor_calls_mdns_ok_only_once_it_has_heard_another_machine(make_lan):
    lan = make_lan(2)
    lan.start(2, "new").wait_for("table")
    assert findings(lan.run(1, "doctor"))["mDNS"] == "ok"
    lan.block_multicast(1)
    lan.start(1, "new", "--port", 0).wait_for("table")  # one on this machine shows nothing
    result = lan.run(1, "doctor")
    assert findings(result)["mDNS"] == findings(result)["Firewall"] == "note"
    assert "no other machine" in result.stdout
    way = lan.run(1, "doctor", "10.77.0.2")
    assert way.returncode == 0 and "join it by its address" in way.stdout


def test_the_doctor_says_how_far_the_way_to_a_table_goes(make_lan):
    lan = make_lan(2)

    def ends_with(address):
        result = lan.run(1, "doctor", address)
        assert result.returncode == 1 and list(findings(result).values())[-1] == "problem"
        return result.stdout.partition("\n\n")[0].splitlines()[-1]

    assert "Network: No network of this machine leads to 10.9.9.9" in ends_with("10.9.9.9")
    assert "Call: The machine is there, but refuses" in ends_with("10.77.0.2:47800")
    lan.start(2, "new", "--table", "Den").wait_for("table")
    result = lan.run(1, "doctor", "10.77.0.2:47800")
    steps = ["Network", "Call", "Table", "Encryption", "mDNS"]
    assert (result.returncode, findings(result)) == (0, dict.fromkeys(steps, "ok"))
    assert "Den, with P2." in result.stdout
    lan.block_incoming(2)
    assert "its firewall drops the call" in ends_with("10.77.0.2")
