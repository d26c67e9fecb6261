import json
import re
import time
from pathlib import Path

import pytest

from p2p_rummy import verify_log
from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import Departure
from p2p_rummy.log.state import Moving
from tests.processes import run, verdict
from tests.sim import cheats
from tests.sim.scenes import finding_of, log_of
from tests.sim.world import World

LOGS = Path(__file__).parents[1] / "vectors" / "logs"
FAIR = LOGS / "fair.jsonl"
TEXT = FAIR.read_text()
RULES = {"based_on": "basic", "cards_dealt": 5, "jokers": 4, "stalemate_rounds": 2}


@pytest.fixture
def save(tmp_path):
    def save(content, name="log.jsonl"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def respaced(line):
    return json.dumps(dict(reversed(json.loads(line).items())), separators=(" , ", " : "))


SAVED = {
    "CRLF": TEXT.replace("\n", "\r\n"),
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": TEXT.encode("utf-16-be"),
    "blank lines": "\n" + TEXT.replace("\n", "\n \t\n"),
    "no last line end": TEXT.rstrip(),
    "spacing and key order": "\n".join(map(respaced, TEXT.splitlines())),
    "escapes": TEXT.replace("/", "\\/").replace('"Ann"', '"\\u0041nn"'),
}
UNREADABLE = {
    "not a p2p-rummy log": ["", "hello\n", "[1, 2]\n", '{"a": 1}\n', b"\x89PNG\r\n\x1a\n\0\0"],
    "nests deeper": ["[" * 100_000 + "\n", TEXT + '{"a":' * 17 + "1" + "}" * 17 + "\n"],
    "limit of 2 MiB": [TEXT + "x" * 3_000_000],
    "blank lines": [TEXT + "\n" * 2000],
}


@pytest.mark.parametrize("name", SAVED)
def test_a_log_verifies_the_same_however_it_was_saved(save, name):
    assert verify_log(save(SAVED[name])) == verify_log(FAIR)


@pytest.mark.parametrize("words", UNREADABLE)
def test_what_is_no_log_or_past_a_limit_is_unreadable(save, words):
    for content in UNREADABLE[words]:
        result = verify_log(save(content))
        assert result.verdict == "unreadable" and words in result.reason


@pytest.mark.parametrize(
    ("name", "code"),
    [("fair", 0), ("missing-line", 1), ("doubled-card", 1), ("no-such-file", 2), ("cut-short", 3)],
)
def test_exit_codes_and_keys(name, code):
    result = run("verify", LOGS / f"{name}.jsonl", "--json")
    assert result.returncode == code
    assert {"verdict", "reason", "head", "hands", "players", "scores", "removed"} <= set(
        json.loads(result.stdout)
    )


def test_the_account_says_what_was_proved_and_what_cannot_be():
    text = " ".join(run("verify", FAIR).stdout.split())
    assert text.startswith("fair: ") and "2 shuffles" in text and "A log can't prove" in text


def test_copies_of_one_game_agree_even_if_one_stops_early(save):
    result = verify_log(LOGS / "cut-short.jsonl", FAIR, save(SAVED["CRLF"]))
    assert (result.verdict, result.head) == ("fair", verify_log(FAIR).head)
    assert verify_log(FAIR, LOGS / "missing-line.jsonl").verdict == "damaged"


def test_a_split_table_is_contested_on_each_side_and_forked_together(save):
    game = World(seed=1, machines=2, rules=RULES)
    game.run(lambda: isinstance(game.machines[0].table.state.stage, Moving))
    game.isolate(game.machines[0])
    for machine in game.machines:
        machine.give_up_after_s = 5
    game.run()
    logs = [save(machine.disk.log, f"{n}.jsonl") for n, machine in enumerate(game.machines)]
    assert run("verify", logs[0]).returncode == 4
    assert verdict(logs[0])["removed"] == [{"seat": 2, "why": "absent", "signers": [1]}]
    both = verify_log(*logs)
    assert (both.verdict, both.cheat) == ("forked", None) and "Nobody signed on both" in both.reason


def test_a_loser_who_will_not_sign_the_result_spoils_nothing_and_a_cut_copy_is_told_apart(save):
    game = World(seed=1, machines=2, rules=RULES | {"stalemate_rounds": 20})
    game.run()
    table = game.machines[0].table
    (winner,) = table.state.winners

    def ending(steps, signer):
        lines = [line for step in table.ledger.chain.steps[:steps] for line in step.lines]
        seat = game.machines[signer - 1].table.seats[signer]
        state = finding_of(game.header, lines).state
        lines += cheats.ballot_by([seat], state, 1, Departure(3 - signer, "absent"))
        state = finding_of(game.header, lines).state
        lines.append(seat.entry(state, seat.duty(state)))
        return save(log_of(game.header, lines), f"{signer}.jsonl")

    whole, waived, cut = save(game.machines[0].disk.log), ending(-1, winner), ending(8, 3 - winner)
    assert (verify_log(waived).verdict, verify_log(waived).winners) == ("fair", (winner,))
    assert verify_log(whole, waived).verdict == "fair"
    assert verify_log(cut).verdict == "contested"
    result, names = verify_log(cut, whole), table.state.charter.names
    assert (result.verdict, result.winners) == ("forked", (winner,))
    assert result.reason.startswith(str(whole))
    assert (
        f"The first has the ending that everyone signed, won by {names[winner - 1]}."
        in result.reason
    )
    assert f"{names[2 - winner]} signed on both branches" in result.reason


def test_two_logs_that_each_hold_one_twin_convict_its_signer(save):
    game = World(seed=1, machines=2, rules=RULES)
    game.run()
    table, lines = game.machines[1].table, game.machines[1].disk.log.splitlines(keepends=True)
    state = list(table.ledger.chain.referee.recent.values())[3]
    twin = cheats.another_way(state, table.seats[2], table.ledger.chain.steps[3].lines[0])
    other = save(b"".join(lines[:6]) + encode(twin) + b"\n", "other.jsonl")
    assert verify_log(other).verdict == "unfinished"
    result = verify_log(save(b"".join(lines)), other)
    assert (result.verdict, result.cheat) == ("cheated", 2)


def test_the_luck_table_counts_wild_twos(save, tmp_path):
    rules = {"based_on": "basic", "wild_ranks": ["2"], "stalemate_rounds": 1}
    game = World(seed=3, machines=2, rules=rules, hands=1)
    game.run()
    run("verify", save(game.machines[0].disk.log), "--html", page := tmp_path / "page.html")
    assert "Chance predicts" in page.read_text("utf-8")


def test_the_page_is_self_contained_and_names_stay_text(save, tmp_path):
    names = "<script>alert(1)</script>", '"><img src=x onerror=a>'
    game = World(seed=3, machines=2, rules=RULES, hands=2, names=names)
    game.run()
    log, page = save(game.machines[0].disk.log), tmp_path / "page.html"
    assert run("verify", log, "--html", page).returncode == 0
    html = page.read_text("utf-8")
    tags = set(re.findall(r"<(\w+)", html))
    assert not tags & {"script", "img", "link", "iframe"} and "http:" not in html
    assert (
        html.index("<h2>Scores") < html.index("Words to compare: ") and time.strftime("%Y") in html
    )
    assert "&lt;script&gt;" in html and html.count("<polyline") == 2
    assert all(words in html for words in ("Verdict: fair", "Chance predicts", "Hand 2"))
    assert run("verify", log, "--html", log).returncode == 2 and verify_log(log).verdict == "fair"


def test_replay_steps_both_ways_with_every_hand_face_up():
    out = run("replay", FAIR, input="next\n\nback\nlast\nquit\n").stdout
    steps = [int(step) for step in re.findall(r"STEP (\d+) OF", out)]
    assert steps[:4] == [1, 2, 3, 2] and "Verdict: fair" in out and "??" not in out
    assert re.search(r"Ann has 0 points, and holds (\w+[CDHS] ?){3}\.\n", out)
    whole = run("replay", FAIR, input="").stdout
    assert len(re.findall("STEP", whole)) == steps[-1]


def test_a_plain_replay_reads_the_hands_once_a_deal_and_names_each_card_drawn():
    out = run("replay", FAIR.parents[2] / "fixtures" / "v1" / "reshuffle.jsonl", input="").stdout
    assert re.search(r" drew \w+[CDHS]", out) and " drew." not in out
    assert out.count("Discard: ") == len(set(re.findall(r"DEAL \d+", out)))
