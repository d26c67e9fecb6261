import json
import os
import shutil
from datetime import date, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from p2p_rummy import load_rules
from p2p_rummy.log.charter import Player
from p2p_rummy.log.identity import fingerprint_of
from p2p_rummy.report.tally import Wanted, tally
from p2p_rummy.report.tally_words import sections
from p2p_rummy.store.record import Namesakes, Record
from tests.processes import Person, run

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
ANN, BO, BOT = ("Ann", "a"), ("Bo", "b"), ("Sam", "bot")


def game(table, winners, *players, rules="basic", day=1):
    """Each winner has 100 points, and everyone else 10 for each seat up to their own."""
    seats = [
        Player(name, bytes(32), bytes(32), key == "bot", key.removeprefix("bot").encode())
        for name, key in players
    ]
    scores = [100 if seat in (winners or ()) else 10 * seat for seat in range(1, len(seats) + 1)]
    result = winners and SimpleNamespace(winners=winners, scores=scores)
    charter = SimpleNamespace(players=seats, rules=load_rules(rules))
    return SimpleNamespace(
        summary=SimpleNamespace(charter_hash=table),
        is_finished=bool(result),
        is_damaged=False,
        is_contested=False,
        was_played=True,
        played_at=datetime(2027, 1, day, 12).timestamp(),
        result=result,
        charter=charter,
        charter_with_latecomers=charter,
    )


def games_of(totals):
    return {row.name: row.games for row in totals.rows}


def test_people_are_told_apart_by_their_keys_and_else_by_their_names():
    latest_first = [
        game("e", None, ANN, ("Bo", "")),
        game("d", (1,), ANN, ("Ann", "other"), ("Bo", "bot")),
        game("c", (1, 2), ANN, ("Bo", "")),
        game("c", (1, 2), ANN, ("Bo", "")),
        game("b", (2,), ("ANN", ""), ("bo", "")),
    ]
    own, other = (fingerprint_of(key)[:9] for key in (b"a", b"other"))
    assert sections(tally(latest_first, Record()))["With people"] == [
        "Bo: 2 wins in 2 games",
        f"Ann (key {own}): 2 wins in 3 games",
        f"Ann (key {other}): 0 wins in 1 game",
        "Bo (a bot): 0 wins in 1 game",
    ]


def test_another_name_on_one_key_is_another_person_until_the_family_says_otherwise():
    games = [game("c", (1,), ("Cy", "a"), BO), game("b", (1,), ANN, BO), game("a", (1,), ANN, BO)]
    totals, key = tally(games, Record()), fingerprint_of(b"a")
    assert games_of(totals) == {"Ann": 2, "Bo": 3, "Cy": 1}
    assert totals.open_names == [Namesakes(key, "Ann", "Cy", False)]
    for is_one, counted in ((True, {"Bo": 3, "Cy": 3}), (False, games_of(totals))):
        settled = tally(games, Record(names=[Namesakes(key, "cy", "ANN", is_one)]))
        assert games_of(settled) == counted and not settled.open_names


def test_two_who_share_a_key_at_one_table_have_a_game_each_whatever_is_said():
    record = Record(names=[Namesakes(fingerprint_of(b"a"), "Ann", "Bob", True)])
    for said in (Record(), record):
        totals = tally([game("a", (1,), ANN, ("Bob", "a"))], said)
        assert games_of(totals) == {"Ann": 1, "Bob": 1} and not totals.open_names


def test_it_goes_by_game_and_date_with_averages_and_head_to_head_and_bots_apart():
    games = [
        game("d", (1,), ANN, BOT, day=20),
        game("c", (2,), ANN, BO, rules="gin", day=15),
        game("b", (1,), ANN, BO, BOT, day=10),
        game("a", (1,), ANN, BO),
    ]
    assert sections(tally(games, Record())) == {
        "With people": [
            "Ann: 2 wins in 3 games",
            "Bo: 1 win in 3 games",
            "Sam (a bot): 0 wins in 1 game",
        ],
        "Against bots": ["Ann: 1 win in 1 game", "Sam (a bot): 0 wins in 1 game"],
        "Average final scores": ["Basic Rummy: Ann 100, Bo 20", "Gin Rummy: Ann 10, Bo 100"],
        "Head to head": ["Ann leads Bo 2 to 1, in 3 games"],
    }
    assert games_of(tally(games, Record(), Wanted("GIN"))) == {"Ann": 1, "Bo": 1}
    assert games_of(tally(games, Record(), Wanted("Basic Rummy", date(2027, 1, 10))))["Ann"] == 2


def keep_a_game_of_release_1():
    folder = Path(os.environ["P2P_RUMMY_HOME"], "games", "0123456789abcdef-000000")
    shutil.copytree(V1 / "home", folder.parents[1])
    folder.mkdir()
    shutil.copy(V1 / "finished.jsonl", folder / "log.jsonl")
    return json.loads((V1 / "finished.json").read_text())


def test_games_and_tally_show_who_won_also_in_release_1():
    known = keep_a_game_of_release_1()
    games = {game["status"]: game for game in json.loads(run("games", "--json").stdout)}
    assert (games["unfinished"]["scores"], games["unfinished"]["winners"]) == (None, None)
    assert [games["finished"][key] for key in ("scores", "winners")] == [
        known["scores"],
        known["winners"],
    ]
    winner = known["players"][known["winners"][0] - 1]
    rows = json.loads(run("tally", "--json").stdout)
    assert (rows[0]["name"], rows[0]["games"], rows[0]["wins"]) == (winner, 1, 1)
    assert f"{winner} won" in run("games").stdout


def test_a_game_is_struck_out_and_put_back():
    keep_a_game_of_release_1()
    assert (
        "Left out: 1 game that you have struck out." in run("tally", "--strike", "01234567").stdout
    )
    assert run("tally", "--json").stdout == "[]\n" and "finished" in run("games").stdout
    assert "1 win in 1 game" in run("tally", "--put-back", "01234567").stdout


@pytest.mark.parametrize(("text", "words"), [("{", "is damaged"), ('{"version": 2}', "Upgrade")])
def test_a_damaged_or_newer_record_gets_a_message_and_costs_no_game(text, words):
    keep_a_game_of_release_1()
    (record := Path(os.environ["P2P_RUMMY_HOME"], "record.json")).write_text(text)
    told, refused = run("tally").stdout, run("tally", "--strike", "01234567")
    assert words in told and "1 win in 1 game" in told and words in run("tally", "--json").stderr
    assert refused.returncode == 1 and words in refused.stderr and record.read_text() == text


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--rules", "whist"], "No game is called 'whist'"),
        (["--since", "01/02/2027"], "does not match"),
        (["--strike", "Sunday"], "no saved game called 'Sunday'"),
        (["--same", "Ann", "Zed"], "No key has played as both"),
    ],
)
def test_what_names_nothing_is_refused(flags, words):
    result = run("tally", *flags)
    assert result.returncode and words in result.stderr


def test_a_game_that_is_ended_in_its_first_deal_has_no_winner_and_is_in_no_tally():
    person = Person("solo", "--name", "Ann", "--bots", 1)
    try:
        person.expect("Your hand")
        person.type("end now")
        person.expect("GAME OVER: .*nobody wins")
    finally:
        person.kill()
    assert json.loads(run("games", "--json").stdout)[0]["winners"] == []
    assert "Nobody won" in run("verify").stdout and run("tally", "--json").stdout == "[]\n"


def test_the_first_menu_leads_to_the_check_the_replay_and_the_tally():
    keep_a_game_of_release_1()
    person = Person("--name", "Gran")
    try:
        person.type(person.expect(r"(\d): Past games +last: .* won")[1])
        person.type(person.expect(r"(\d): .* won: ")[1])
        for typed, shown in (
            ("verify", "(?s)fair: Every.*Head: [0-9a-f]{64}"),
            ("replay", "STEP 1 OF"),
            ("quit", "Check it"),
        ):
            person.expect("Back|Quit")
            person.type(typed)
            person.expect(shown)
        person.type("back")
        person.expect("Tally")
        person.type("tally")
        person.expect("1 win in 1 game")
    finally:
        person.kill()
