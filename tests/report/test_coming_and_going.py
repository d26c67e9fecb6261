"""What `verify` tells of those who came and went."""

import re

import pytest

from p2p_rummy import verify_log
from p2p_rummy.log.entries import Departure
from p2p_rummy.peer.requests import LeaveForGood
from tests.processes import run, verdict
from tests.sim.forger import Forger, stranger


def save(forger, path):
    path.write_bytes(forger.log)
    return path


def words(*args):
    return " ".join(run("verify", *args).stdout.split())


def without(*seats):
    forger = Forger(machines=4)
    forger.remove(*(Departure(seat, "absent") for seat in seats))
    return forger


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Cy leaves in the first deal and is back for the second, which Liz joins and nobody plays."""
    forger = Forger()
    forger.world.machines[2].handle(LeaveForGood())
    forger.play_a_hand()
    forger.admit(forger.keyring(3), "Cy")
    forger.admit(stranger(identity=bytes(32)))
    forger.remove(forger.goodbye(2))
    forger.close()
    return save(forger, tmp_path_factory.mktemp("evening") / "log.jsonl")


def test_the_json_has_the_admissions_the_early_end_and_the_identities(evening):
    result = verdict(evening)
    assert (result["verdict"], result["ended_early"]) == ("fair", True)
    assert result["admitted"] == [{"seat": 3, "hand": 2}, {"seat": 4, "hand": 2}]
    assert result["players"] == ["Ann", "Bo", "Cy", "Liz"]
    *founders, liz = result["identities"]
    assert founders == [None] * 3 and re.fullmatch(r"([0-9a-f]{4}-){7}[0-9a-f]{4}", liz)
    assert verify_log(evening).admitted[1].seat == 4


def test_the_account_and_the_page_tell_it_in_order(evening, tmp_path):
    text = words(evening, "--html", tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text("utf-8")
    story = "Cy left at.*Cy came back at.*Liz joined at.*Bo left at.*hand 2 was not scored"
    assert re.search(story, text) and re.search(story, html, re.S)
    assert re.search(r"after 1 hand: ((Ann|Cy|Liz) \d+, ){3}Bo \d+ \(left\)\.", text)
    lines = re.findall(r'<polyline points="([^"]*)"', html)
    assert [len(line.split()) for line in lines] == [2, 2, 2, 1]


def test_a_game_that_ends_before_any_hand_is_scored(tmp_path):
    forger = Forger()
    forger.close()
    log, page = save(forger, tmp_path / "log.jsonl"), tmp_path / "page.html"
    assert "after 0 hands: Ann 0, Bo 0, Cy 0." in words(log, "--html", page)
    assert "Verdict: fair" in page.read_text("utf-8") and verify_log(log).winners == ()


def test_one_seat_given_to_two_latecomers_on_two_branches_blames_neither(tmp_path):
    logs = []
    for number, (name, absent) in enumerate([("Liz", (1, 2)), ("Max", (3, 4))]):
        forger = without(*absent)
        assert forger.admit(stranger(number), name) == 5
        forger.close()
        logs.append(save(forger, tmp_path / f"{name}.jsonl"))
    result = verify_log(*logs)
    assert (result.verdict, result.cheat) == ("forked", None)
    assert "Nobody signed on both" in result.reason


def test_made_up_latecomers_do_not_make_a_branch_the_weightier(tmp_path):
    padded, honest = Forger(machines=5), Forger(machines=5)
    padded.remove(*(Departure(seat, "absent") for seat in (1, 2, 3)))
    honest.remove(*(Departure(seat, "absent") for seat in (4, 5)))
    for number in range(2):
        padded.admit(stranger(number), f"Puppet {number}")
    logs = save(padded, tmp_path / "padded.jsonl"), save(honest, tmp_path / "honest.jsonl")
    assert verify_log(*logs).reason.startswith(str(logs[1]))


def test_a_seat_that_played_on_alone_and_came_back_is_not_said_to_have_played_both(tmp_path):
    alone, table = Forger(), Forger()
    alone.remove(Departure(1, "absent"), Departure(2, "absent"))
    alone.do_duty()
    table.world.machines[2].stop()
    for machine in table.world.machines:
        machine.give_up_after_s = 4
    table.play_a_hand()
    table.admit(table.keyring(3), "Cy")
    table.close()
    reason = verify_log(save(alone, tmp_path / "a"), save(table, tmp_path / "b")).reason
    assert "Cy went over from one branch to the other" in reason and "on both" not in reason
    assert "The first has the early ending that everyone signed" in reason


def test_the_page_shows_the_hands_of_the_branch_that_it_describes(tmp_path):
    longer, signed = Forger(), Forger()
    longer.play_a_hand()
    signed.close()
    logs = save(longer, tmp_path / "longer"), save(signed, tmp_path / "signed")
    assert "after 0 hands" in words(*logs, "--html", tmp_path / "page.html")
    assert "Hand 1" not in (tmp_path / "page.html").read_text("utf-8")
