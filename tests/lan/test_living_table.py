"""Real processes on a sealed LAN, while people come and go."""

import json
from pathlib import Path

import pytest

from tests.processes import finish_together

pytestmark = pytest.mark.slow

BRIEF = "based_on = 'basic'\ncards_dealt = 2\nstalemate_rounds = 1\ntarget_score = 100000\n"


def seat(lan, players, *flags):
    """Each player has one turn a hand, and the opener is slow, which leaves time to be dealt in.

    Once it is resumed it plays at full speed.
    """
    (lan.folder / "brief.toml").write_text(BRIEF)
    table = ("--rules", lan.folder / "brief.toml", "--hands", 7, "--table", "Sunday")
    peers = [lan.start(1, "new", "--players", players, *table, "--pace", 1.5, *flags)]
    peers += [lan.start(host, "join", *flags) for host in range(2, players + 1)]
    for peer in peers:
        peer.wait_for("turn")
    return peers


def finish_after_losing_the_log(lan, peers):
    """All are killed and resumed, and the last has to fetch its log again."""
    for peer in peers:
        peer.kill()
    started = peers[-1].wait_for("started")
    Path(started["log"]).unlink()
    peers = [lan.start(host, "resume") for host in range(1, len(peers) + 1)]
    assert peers[-1].wait_for("started")["seat"] == started["seat"]
    return finish_together(peers)


def saved(lan, host):
    (game,) = json.loads(lan.run(host, "games", "--json").stdout)
    return game


def files(peer):
    return {path.name for path in Path(peer.wait_for("started")["log"]).parent.iterdir()}


def assert_dealt_in(entrant, other, seat, name):
    admitted = other.wait_for("admitted")
    assert (admitted["seat"], admitted["name"]) == (seat, name)
    dealt = entrant.wait_for("dealt")
    told = [event["event"] for event in entrant.events[:4]]
    assert told == ["table", "started", "admitted", "dealt"] and entrant.events[1]["seat"] == seat
    assert dealt["hand"] == admitted["hand"] and len(dealt["cards"]) == 2
    return {"seat": seat, "hand": admitted["hand"]}


def test_a_seat_is_dropped_and_comes_back(make_lan):
    lan = make_lan(3)
    opener, second, third = seat(lan, 3, "--let-in", "--give-up-after", 3)
    number = third.wait_for("started")["seat"]
    third.kill()
    opener.wait_for("removed")

    told = lan.start(3, "resume")
    assert told.exit_code() == 1 and "resume --rejoin" in told.errors
    assert "former-seat.json" in files(told) and "seat.json" not in files(told)

    back = lan.start(3, "resume", "--rejoin")
    admitted = assert_dealt_in(back, opener, number, "P3")
    result = finish_after_losing_the_log(lan, [opener, second, back])
    assert (result["verdict"], result["admitted"]) == ("fair", [admitted])
    assert files(back) == {"log.jsonl", "summary.json"}


def test_a_latecomer_joins_and_finds_the_seat_again_with_the_log_lost(make_lan):
    lan = make_lan(3)
    opener, second = seat(lan, 2, "--let-in")
    late = lan.start(3, "join", "Sunday", "--late")
    admitted = assert_dealt_in(late, opener, 3, "P3")
    result = finish_after_losing_the_log(lan, [opener, second, late])
    assert (result["verdict"], result["admitted"], result["removed"]) == ("fair", [admitted], [])
    assert len(set(result["identities"])) == len(result["scores"]) == 3
    game = saved(lan, 3)
    assert (game["players"], game["status"]) == (["P1", "P2", "P3"], "finished")
    account = " ".join(lan.run(3, "verify", "Sunday").stdout.split())
    assert "the P1 you have played before" in account and "your own key" in account
