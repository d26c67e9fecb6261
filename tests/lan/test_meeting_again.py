"""With no multicast, resumed machines have only the addresses that they kept or are given."""

import shutil
import sys

import pytest

from tests.console.terminal import Terminal
from tests.lan.test_faults import LONG, assert_all_stayed
from tests.processes import PROGRAM, Peer, wait_until

pytestmark = pytest.mark.slow

# The program, which hears nothing once it has sent its signature on the charter.
DEAFENED = """
from p2p_rummy.cli.main import main
from p2p_rummy.peer.machine import Machine

def hear(machine, *args, hear=Machine.hear):
    if not machine.room._signature:
        hear(machine, *args)

Machine.hear = hear
main()
"""


class DeafOnSigning(Peer):
    program = (sys.executable, "-c", DEAFENED)


@pytest.fixture
def lan(make_lan):
    lan = make_lan(2)
    for host in (1, 2):
        lan.block_multicast(host)
    return lan


def open_table(lan):
    (lan.folder / "long.toml").write_text(LONG)
    rules = ("--rules", lan.folder / "long.toml", "--hands", 2)
    return lan.start(1, "new", "--players", 2, *rules, "--pace", 0.05)


def seat_two(lan, address="10.77.0.1"):
    peers = open_table(lan), lan.start(2, "join", address, "--pace", 0.05)
    for peer in peers:
        peer.wait_for("turn", 2)
    return peers


def stop_and_move_both(lan):
    for host, peer in enumerate(seat_two(lan), 1):
        peer.kill()
        lan.move(host, 100 + host)


def saved_files(lan, host):
    return {path: path.read_bytes() for path in lan.folder.glob(f"home{host}/games/*/*")}


def assert_play_goes_on(peer):
    wait_until(lambda: len(peer.all("turn")) >= 2 or peer.errors, 20)
    assert not peer.errors


@pytest.mark.parametrize("port", [47800, 50000], ids=["direct", "forwarded"])
def test_a_guest_who_takes_no_calls_returns_to_the_address_that_it_joined(lan, port):
    if port != 47800:
        lan.forward_port(1, port, 47800)
    lan.block_incoming(2)
    opener, guest = seat_two(lan, f"10.77.0.1:{port}")
    guest.kill()
    guest = lan.start(2, "resume")
    assert_play_goes_on(guest)
    assert_all_stayed([opener, guest])


def test_a_guest_that_dies_on_signing_the_charter_finds_the_table_again(lan):
    opener = open_table(lan)
    guest = lan.start(2, "join", "10.77.0.1", kind=DeafOnSigning)
    opener.wait_for("started")
    guest.kill()
    assert "log.jsonl" not in {path.name for path in saved_files(lan, 2)}
    guest = lan.start(2, "resume", "--port", 50000)
    assert_play_goes_on(guest)
    assert_all_stayed([opener, guest])


def test_an_address_is_asked_until_the_friend_resumes_and_is_then_remembered(lan):
    stop_and_move_both(lan)
    lan.block_incoming(2)
    guest = lan.start(2, "resume", "--at", "10.77.0.101", "--pace", 0.05)
    guest.wait_for("started")
    opener = lan.start(1, "resume", "--port", 47803, "--pace", 0.05)
    assert_play_goes_on(guest)
    guest.kill()
    guest = lan.start(2, "resume")
    assert_play_goes_on(guest)
    assert_all_stayed([opener, guest])


def test_a_seat_with_nothing_but_its_keys_waits_for_the_friend_who_has_the_log(lan):
    stop_and_move_both(lan)
    for path in saved_files(lan, 1):
        if path.name != "seat.json":
            path.unlink()
    copy = shutil.copytree(lan.folder / "home1", lan.folder / "copy")
    opener = lan.start(1, "resume", "--at", "10.77.0.102:50000")
    opener.wait_for("table")
    # The same seat, with no address to wait at, shows how long it takes to give up.
    impatient = lan.start(1, "resume", "--home", copy, "--port", 0)
    assert impatient.exit_code() == 1 and "out of reach" in impatient.errors
    guest = lan.start(2, "resume", "--port", 50000)
    assert_play_goes_on(opener)
    assert_all_stayed([opener, guest])


def test_the_console_looks_at_an_address_too(lan):
    stop_and_move_both(lan)
    lan.start(1, "resume")
    program = [*lan.prefix(2), "env", "-u", "P2P_RUMMY_INTERFACE", *PROGRAM]
    with Terminal("resume", "--at", "10.77.0.101", env=lan.env(2), program=program) as terminal:
        terminal.expect(r"YOUR TURN|MAY I\?")
    (peers,) = lan.folder.glob("home2/games/*/peers.json")
    assert "10.77.0.101:47800" in peers.read_text()


def test_an_address_that_leads_nowhere_is_refused_and_the_game_is_untouched(lan):
    stop_and_move_both(lan)
    before = saved_files(lan, 2)
    for flags, words in (
        (["nobody.invalid"], "is not the name or IPv4 address"),
        (["10.77.0.256"], "is not the address of a machine"),
        (["0.0.0.0:47800"], "is not the address of a machine"),
        ([""], "is not the name or IPv4 address"),
        (["10.77.0.101:65536"], "is not a port"),
        (["10.77.0.101", "--interface", "127.0.0.1"], "Leave out --interface"),
    ):
        result = lan.run(2, "resume", "--autoplay", "--at", *flags)
        assert result.returncode == 1 and words in result.stderr, result.stderr
    assert saved_files(lan, 2) == before
