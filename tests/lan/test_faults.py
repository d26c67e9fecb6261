"""Real processes on a sealed LAN, while things go wrong."""

import json
import time

import pytest

from tests.processes import finish_together, wait_until

pytestmark = pytest.mark.slow

LONG = "based_on = 'basic'\ncards_dealt = 10\nmay_i = true\ntarget_score = 100000\n"


def seat_three(lan, *extra, hands=3, join=("join",)):
    (lan.folder / "long.toml").write_text(LONG)
    flags = ("--pace", 0.02, *extra)
    rules = ("--rules", lan.folder / "long.toml", "--hands", hands)
    peers = [lan.start(1, "new", "--players", 3, *rules, *flags)]
    peers += [lan.start(host, *join, *flags) for host in (2, 3)]
    for peer in peers:
        peer.wait_for("turn", 2)
    return peers


def assert_all_stayed(peers):
    result = finish_together(peers)
    assert (result["verdict"], result["removed"]) == ("fair", [])


def test_each_peer_is_killed_and_resumes_on_another_port(make_lan):
    lan = make_lan(3)
    peers = seat_three(lan, hands=5)
    for at in range(3):
        peers[at].kill()
        seat = peers[at].wait_for("started")["seat"]
        peers[at] = lan.start(at + 1, "resume", "--port", 50000 + at, "--pace", 0.02)
        assert peers[at].wait_for("table")["port"] == 50000 + at
        assert peers[at].wait_for("started")["seat"] == seat
        peers[at].wait_for("turn", 2)
    assert_all_stayed(peers)


def test_the_game_goes_on_after_every_peer_has_stopped(make_lan):
    lan = make_lan(3)
    for peer in seat_three(lan):
        peer.kill()
    for host in (1, 2, 3):
        lan.move(host, 100 + host)
    assert_all_stayed([lan.start(host, "resume") for host in (3, 2, 1)])


def test_the_opener_is_gone_for_good_and_the_others_finish_the_hand(make_lan):
    lan = make_lan(3)
    opener, *rest = seat_three(lan, "--give-up-after", 4, "--pace", 0.1, hands=1)
    opener.kill()
    result = finish_together(rest)
    assert result["verdict"] == "fair"
    assert result["removed"] == [{"seat": 1, "why": "absent", "signers": [2, 3]}]
    for peer in rest:
        at = peer.events.index(peer.wait_for("removed"))
        before = next(event for event in peer.events[at::-1] if "cards" in event)
        after = next(event for event in peer.events[at:] if "cards" in event)
        assert len(peer.all("dealt")) == 1 and set(before["cards"]) & set(after["cards"])


def test_two_peers_with_no_link_play_through_the_third(make_lan):
    lan = make_lan(3)
    peers = seat_three(lan)
    lan.cut(1, 2)
    assert_all_stayed(peers)


def test_a_host_is_unplugged_for_20_seconds(make_lan):
    lan = make_lan(3)
    peers = seat_three(lan)
    lan.plug(2, False)
    time.sleep(20)
    assert not peers[0].all("game_over")
    lan.plug(2, True)
    assert_all_stayed(peers)


def test_two_hosts_change_their_addresses(make_lan):
    lan = make_lan(3)
    peers = seat_three(lan)
    lan.move(1, 51)
    lan.move(3, 53)
    assert_all_stayed(peers)


def test_no_multicast_and_two_of_three_hosts_refuse_connections(make_lan):
    lan = make_lan(3)
    for host in (1, 2, 3):
        lan.block_multicast(host)
    lan.block_incoming(2)
    lan.block_incoming(3)
    assert_all_stayed(seat_three(lan, hands=1, join=("join", "10.77.0.1")))


def test_an_opener_that_refuses_connections_calls_its_guest(make_lan):
    lan = make_lan(2)
    lan.block_incoming(1)
    opener = lan.start(1, "new", "--players", 2, "--hands", 1, "--rules", "basic")
    assert_all_stayed([opener, lan.start(2, "join")])


def test_a_table_is_listed_once_beside_docker_addresses_and_not_once_it_is_dead(make_lan):
    lan = make_lan(3)
    for host in (1, 2, 3):
        lan.add_docker_address(host)
    opener = lan.start(1, "new", "--players", 3, "--table", "Den")
    guest = lan.start(2, "join", "den")

    def listed():
        return json.loads(lan.run(3, "tables", "--json", "--wait", 1.5).stdout)

    (table,) = wait_until(lambda: [t for t in listed() if len(t["players"]) == 2], 30)
    assert table == {
        "id": opener.wait_for("table")["id"],
        "name": "Den",
        "rules": "Contract Rummy",
        "players": ["P1", "P2"],
        "open": True,
        "addresses": ["10.77.0.1:47800"],
    }
    opener.kill()
    assert listed() == []
    assert guest.exit_code() == 1 and "table closed" in guest.errors


def test_the_doctor_finds_a_healthy_host_well_and_names_blocked_mdns(make_lan):
    lan = make_lan(1)
    result = lan.run(1, "doctor")
    assert result.returncode == 0 and "10.77.0.1 (lan0)" in result.stdout
    lan.shell(
        1,
        "nft 'table ip w { chain i { type filter hook input priority 0; udp dport 5353 drop; }; }'",
    )
    result = lan.run(1, "doctor")
    assert result.returncode == 1 and "does not hear itself" in result.stdout
