import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

from p2p_rummy.log.charter import Player
from p2p_rummy.report.tally import tally, tally_lines
from tests.processes import Person, run

V1 = Path(__file__).parents[1] / "fixtures" / "v1"


def game(table, winners, *players):
    seats = [
        Player(name, bytes(32), bytes(32), key == "bot", key.removeprefix("bot").encode())
        for name, key in players
    ]
    result = winners and SimpleNamespace(winners=winners)
    charter = SimpleNamespace(hash=table, players=seats)
    return SimpleNamespace(
        is_finished=bool(result),
        is_contested=False,
        result=result,
        charter=charter,
        charter_with_latecomers=charter,
    )


def test_people_are_told_apart_by_their_keys_and_else_by_their_names():
    latest_first = [
        game("e", None, ("Ann", "a"), ("Bo", "")),
        game("d", (1,), ("Annie", "a"), ("Ann", "other"), ("Bo", "bot")),
        game("c", (1, 2), ("Ann", "a"), ("Bo", "")),
        game("c", (1, 2), ("Ann", "a"), ("Bo", "")),
        game("b", (2,), ("ANN", ""), ("bo", "")),
    ]
    assert tally_lines(tally(latest_first)) == [
        "Bo: 2 wins in 2 games",
        "Annie: 2 wins in 3 games",
        "Ann: 0 wins in 1 game",
        "Bo (a bot): 0 wins in 1 game",
    ]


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
