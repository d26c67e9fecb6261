"""What was released stays: the exported names, the command line, and files of every version.

Add to this file and to the fixtures; never change or remove what is here.
"""

import base64
import inspect
import json
import os
import re
import shutil
from pathlib import Path

import msgspec
import pytest

import p2p_rummy
from p2p_rummy.cli.main import program
from p2p_rummy.log.reader import LogReader
from p2p_rummy.log.referee import Referee
from p2p_rummy.peer.finality import Marks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.seat import Seat
from p2p_rummy.store.addresses import visits_of
from p2p_rummy.store.home import Home, Settings
from p2p_rummy.store.logfile import read_lines
from p2p_rummy.store.people import acquaintances, own_public_key
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.store.web import PagesFile
from tests.processes import Peer, finish_together, run, verdict

V1 = Path(__file__).parent / "fixtures" / "v1"
V2 = V1.with_name("v2")
SUNDAY = [
    log for log in V2.glob("ann/games/*/log.jsonl") if not log.with_name("seat.json").exists()
]
PLAY = (
    "--name --home --interface --port --plain --ascii --level --autoplay --pace --give-up-after "
    "--let-in"
)
COMMANDS = {
    "new": f"--rules --players --bots --hands --table --private {PLAY}",
    "join": f"table --late {PLAY}",
    "solo": f"--rules --bots --hands {PLAY}",
    "resume": f"table --repair --at --rejoin {PLAY}",
    "watch": f"table {PLAY}",
    "tables": "--wait --json --interface --home",
    "games": "--json --home",
    "verify": "logs --json --html --home",
    "replay": "log --plain --ascii --home",
    "rules": "source --toml --home",
    "judge": "file --json",
    "doctor": "address --interface --port --home",
    "completion": "shell",
    "learn": f"game {PLAY}",
    "tally": "--json --home",
    "review": "log --seat --json --home",
}
# Release 3 adds these.
COMMANDS["tally"] += " --rules --since --strike --put-back --same --apart"
COMMANDS["web"] = f"--guests --no-browser --web-port --json {PLAY}"
FUNCTIONS = {
    "best_melds": ["cards", "rules"],
    "load_bot": ["level"],
    "load_rules": ["source"],
    "parse_cards": ["text"],
    "parse_move": ["text"],
    "play_game": ["bots", "rules", "seed"],
    "verify_log": ["path", "others"],
}
TYPES = {"Bot", "Card", "IllegalMove", "Move", "Rules", "View"}


@pytest.fixture
def home():
    return Path(shutil.copytree(V1 / "home", os.environ["P2P_RUMMY_HOME"]))


def test_the_exported_names():
    assert set(p2p_rummy.__all__) == TYPES | set(FUNCTIONS)
    assert all(getattr(p2p_rummy, name) for name in TYPES)
    for name, parameters in FUNCTIONS.items():
        signature = list(inspect.signature(getattr(p2p_rummy, name)).parameters)
        assert signature[: len(parameters)] == parameters


def test_the_attributes_of_a_view():
    class Looking:
        def move(self, view):
            position = view.position
            assert (view.seat, view.phase, view.scores, len(view.deck)) == (2, "draw", (0, 0), 52)
            assert (len(view.hand), position.melds, position.discards) == (10, (), (view.top,))
            assert position.cards(1) == () and not position.rules.is_wild(view.top)
            assert len(view.after(p2p_rummy.parse_move("take")).hand) == 11
            return p2p_rummy.parse_move("allow")

    with pytest.raises(p2p_rummy.IllegalMove, match="Nobody has asked"):
        p2p_rummy.play_game([Looking(), Looking()], p2p_rummy.load_rules("basic"))


def test_the_command_line():
    def words(command):
        return {word for param in command.params for word in param.opts}

    assert words(program) == {"--version", *PLAY.split()}
    assert {n: words(c) for n, c in program.commands.items()} == {
        n: set(w.split()) for n, w in COMMANDS.items()
    }


@pytest.mark.parametrize("name", ["finished", "removal", "reshuffle"])
def test_a_version_1_log_verifies_as_it_did(name):
    expected, result = json.loads((V1 / f"{name}.json").read_text()), verdict(V1 / f"{name}.jsonl")
    assert {key: result[key] for key in expected} == expected and result["verdict"] == "fair"


def test_a_version_1_saved_game_resumes_with_the_same_cards_and_finishes(home):
    (game,) = json.loads(run("games", "--json").stdout)
    assert set(game) >= {"id", "name", "rules", "players", "status", "played", "log"}
    assert (game["status"], game["players"]) == ("unfinished", ["Gran", "Sam-bot"])
    before = Path(game["log"]).read_bytes()
    assert "Your hand: AH 3D 4H 7C 8C 9S KC\n" in run("resume", input="").stdout
    events = [json.loads(line) for line in run("resume", "--autoplay").stdout.splitlines()]
    assert events[-1]["event"] == "game_over" and verdict()["verdict"] == "fair"
    assert Path(game["log"]).read_bytes().startswith(before)
    assert not any(event["event"] == "dealt" for event in events)
    assert events[2]["cards"] == ["7C", "8C", "AH", "9S", "4H", "3D", "3H"]  # it drew, and threw KC


def test_a_seed_gives_the_keys_and_the_first_shuffle_that_it_always_did(home):
    keyring = Keyring(bytes(range(32)))
    assert [key.hex() for key in (keyring.link, keyring.signer(0).public)] == [
        "706c06c601585bf29acf00685c432416c619fbdd9dddad3492d6ec4bbc6e424e",
        "ec07dcf6be02ebfe83331e066919232f5f2bcc7a4df4335d5efbf940db0db39b",
    ]
    (folder,) = (home / "games").iterdir()
    keyring = Keyring(base64.b64decode(json.loads((folder / "seat.json").read_text())["seed"]))
    reader = LogReader(read_lines(folder / "log.jsonl"))
    referee, repeated = Referee(reader.header.charter), []
    for _, step in reader.steps():
        for entry in step.lines:
            seat = Seat(entry.seat, keyring.signer(entry.seat - 1), keyring.entropy(entry.seat - 1))
            if body := seat.duty(referee.state):
                assert seat.entry(referee.state, body) == entry
                repeated.append(entry.body["type"])
        referee.apply(step)
    assert repeated[:6] == ["commit", "commit", "reveal", "reveal", "shuffle", "shuffle"]


def test_version_1_settings(home):
    assert Home(home).settings() == Settings(
        name="Gran",
        sort="rank",
        four_colours=True,
        ascii=True,
        mouse=False,
        bell=False,
        always_ask=True,
    )


def test_version_1_house_rules_are_those_that_were_played():
    charter = json.loads((V1 / "finished.jsonl").read_bytes().partition(b"\n")[0])["charter"]
    loaded = json.loads(msgspec.json.encode(p2p_rummy.load_rules(V1 / "house.toml")))
    assert {key: loaded[key] for key in charter["rules"]} == charter["rules"]


@pytest.mark.parametrize(
    ("text", "words"), [('{"version": 2}', "Upgrade"), ('{"name": ', "damaged")]
)
def test_settings_that_cannot_be_read_are_named_and_left_alone(home, text, words):
    (home / "settings.json").write_text(text)
    result = run("solo", input="")
    assert result.returncode == 1 and words in result.stderr
    assert (home / "settings.json").read_text() == text


@pytest.fixture
def homes(tmp_path):
    """Sunday had a latecomer and ended early. On Monday Cy was dropped, and the others paused."""
    return Path(shutil.copytree(V2, tmp_path / "homes"))


def as_json(*args):
    return json.loads(run(*args, "--json").stdout)


def test_a_version_2_log_verifies_as_it_did():
    expected, result = json.loads((V2 / "sunday.json").read_text()), verdict(*SUNDAY)
    assert {key: result[key] for key in expected} == expected and result["verdict"] == "fair"
    assert result["ended_early"] and result["admitted"][0]["seat"] == 4
    found = p2p_rummy.verify_log(*SUNDAY)
    assert (found.ended_early, found.admitted[0].seat) == (True, 4)
    assert list(found.identities) == expected["identities"]


def test_a_paused_version_2_game_goes_on_and_its_former_seat_comes_back(homes):
    (log,) = (seat.with_name("log.jsonl") for seat in homes.glob("ann/games/*/seat.json"))
    before, flags = log.read_bytes(), ("resume", "--port", 0, "--let-in", "--home")
    cy = Peer(*flags, homes / "cy", "--rejoin")
    at = ("--at", f"127.0.0.1:{cy.wait_for('table')['port']}", "--pace", 0.1)
    peers = [cy, *(Peer(*flags, homes / name, *at) for name in ("ann", "ben"))]
    try:
        assert {"seat": 3, "name": "Cy"}.items() <= cy.wait_for("admitted").items()
        assert set(cy.wait_for("admitted")) >= {"seat", "name", "hand"}
        assert finish_together(peers)["verdict"] == "fair" and log.read_bytes().startswith(before)
    finally:
        for peer in peers:
            peer.kill()


def test_the_json_that_release_2_added(homes):
    home = "--home", homes / "ann"
    games = {game["name"]: game for game in as_json("games", *home)}
    expected = json.loads((V2 / "sunday.json").read_text())
    for key in ("scores", "winners"):
        assert (games["Sunday"][key], games["Monday"][key]) == (expected[key], None)
    rows = as_json("tally", *home)
    assert all(set(row) >= {"name", "games", "wins", "identity", "bot"} for row in rows)
    wins = {name: int(n in expected["winners"]) for n, name in enumerate(expected["players"], 1)}
    assert {row["name"]: row["wins"] for row in rows} == wins
    review = as_json("review", V1 / "reshuffle.jsonl", "--seat", 1)
    assert set(review) >= {"seat", "decisions", "mistakes", "coverage"}
    assert set(review["mistakes"][0]) >= {"hand", "played", "better", "why", "cost", "position"}


def test_what_release_2_keeps_in_a_home(homes):
    ann, ben = Home(homes / "ann"), Home(homes / "ben")
    settings, expected = ann.settings(), json.loads((V2 / "sunday.json").read_text())
    assert settings.words and settings.forms["new"]["bots"] == 1
    assert re.search(r"Bots +1\n", run("--home", ann.path, input="new\n").stdout)
    charter = SavedGame(ann.log_called("Sunday")).charter
    assert own_public_key(ann) == charter.player(1).identity
    assert acquaintances(ben)["Ann"] == expected["identities"][0]
    assert p2p_rummy.load_rules(next(homes.glob("ann/rules/*.toml"))) == charter.rules
    assert "Short evening" in run("rules", "short evening", "--home", ann.path).stdout
    assert "a stand-in made" in as_json("review", "Sunday", "--home", ann.path)["coverage"]


def test_the_attributes_that_release_2_gave_a_view():
    class Looking:
        def move(self, view):
            assert (view.seat, view.turn, view.others, view.stock_size) == (2, 2, (1,), 84)
            assert (view.contract, view.all_at_once) == ((("set", 3), ("set", 3)), False)
            assert (view.turns, view.idle_turns, view.buys_left) == (1, 0, 105)
            assert (view.is_down(1), view.just_went_down(1), view.held(1)) == (False, False, 10)
            after = view.after(p2p_rummy.parse_move("take"))
            assert (after.took(2), after.threw(2), view.throwable) == ((view.top,), (), ())
            assert after.throwable and all(isinstance(way, tuple) for way in after.lays)
            return p2p_rummy.parse_move("allow")

    with pytest.raises(p2p_rummy.IllegalMove, match="Nobody has asked"):
        p2p_rummy.play_game([Looking(), Looking()], p2p_rummy.load_rules("contract"))


V3 = V1.with_name("v3")


@pytest.fixture
def homes_3(tmp_path):
    """Ann played Gin with a guest, and struck that out. Her game of 500 with Ben was cut short."""
    return Path(shutil.copytree(V3, tmp_path / "homes"))


def test_a_version_3_log_verifies_as_it_did():
    (log,) = V3.glob("ann/guests/*/games/*/log.jsonl")
    expected, result = json.loads((V3 / "lent.json").read_text()), verdict(log)
    assert {key: result[key] for key in expected} == expected and result["verdict"] == "fair"
    assert result["lenders"] == [None, "Ann"] and "\u200c" in result["players"][1]


def test_a_version_3_saved_game_goes_on(homes_3):
    (log,) = homes_3.glob("ben/games/*/log.jsonl")
    before, flags = log.read_bytes(), ("resume", "--port", 0, "--home")
    ann = Peer(*flags, homes_3 / "ann")
    ben = Peer(*flags, homes_3 / "ben", "--at", f"127.0.0.1:{ann.wait_for('table')['port']}")
    try:
        assert finish_together([ann, ben])["verdict"] == "fair"
        assert log.read_bytes().startswith(before)
    finally:
        ann.kill()
        ben.kill()


def test_what_release_3_keeps_in_a_home(homes_3):
    ann, ben = Home(homes_3 / "ann"), Home(homes_3 / "ben")
    (log,) = homes_3.glob("ann/guests/*/games/*/log.jsonl")
    assert p2p_rummy.load_rules(next(homes_3.glob("ann/rules/*"))) == SavedGame(log).charter.rules
    assert ann.settings().follows and [visit.table for visit in visits_of(ben)] == ["Tuesday"]
    pages = PagesFile(ann)
    pages.close()
    assert [guest.id for guest in pages.pages.guests] == [log.parents[2].name]
    assert as_json("tally", "--home", ann.path) == []
    rows = as_json("tally", "--home", ann.path, "--put-back", log.parent.name[:8])
    assert rows[0]["with_people"] == {"games": 1, "wins": 1}
    assert rows[0]["against_bots"] == {"games": 0, "wins": 0}
    assert rows[0]["averages"] == {"Our Gin": 21}
    assert {"games": 1, "ahead": 1, "behind": 0}.items() <= rows[0]["head_to_head"][0].items()


def test_what_release_3_keeps_of_a_fork():
    marks = msgspec.json.decode((V3 / "finality.json").read_bytes(), type=Marks)
    assert (len(marks.final), len(marks.spoilt)) == (1, 1)
    assert verdict(V3 / "kept-no" / "log.jsonl", V3 / "kept-no" / "second.jsonl")["cheat"] == 3
