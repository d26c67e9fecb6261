"""The real program, in a pseudo-terminal or through a pipe."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.processes import PROGRAM, Peer, run, verdict
from tests.systems import needs_a_terminal

pytestmark = needs_a_terminal
if sys.platform != "win32":
    from tests.console.terminal import Terminal

QUICK = """based_on = "contract"
may_i_seconds = 0
stalemate_rounds = 6
deals = [{ cards = 5, contract = "set 3" }, { cards = 5, contract = "run 3" }]
"""
SHEET = "SCORES.*Next deal"
RESTORED = b"\x1b[?1049l"


@pytest.fixture
def quick(tmp_path):
    (tmp_path / "quick.toml").write_text(QUICK)
    return ("--rules", tmp_path / "quick.toml", "--pace", 0)


def solo(quick, *flags, **settings):
    return Terminal("solo", "--name", "Gran", "--bots", 1, *quick, *flags, **settings)


def until(pattern, *terminals):
    deadline = time.monotonic() + 150
    while not all(re.search(pattern, terminal.box) for terminal in terminals):
        going = time.monotonic() < deadline and all(t.child.isalive() for t in terminals)
        assert going, "\n".join(terminal.text for terminal in terminals)
        yield


def to_own_draw(terminal):
    for _ in until("Draw from the stock", terminal):
        if "doesn't want" in terminal.box:
            terminal.type("pass")
        if "asks for" in terminal.box:
            terminal.type("allow")
        terminal.watch()


@pytest.mark.slow
def test_a_hand_with_only_arrows_space_and_enter(quick):
    with solo(quick) as gran:
        for _ in until(SHEET, gran):
            box = gran.box
            if "ARE YOU SURE" in box:
                gran.press("right", "enter")
            elif "end your turn" in box:
                gran.press("left", "space")
                gran.expect(r"▲\*")
                gran.press("enter")
            elif re.match("YOUR TURN|MAY I|WHICH", box):
                gran.press("enter")
            gran.watch(0.2)
        assert re.search(r"You +\+\d+ +\d+", gran.text)
        gran.press("enter")
        gran.expect("Deal 2 of 2: a run of 3")


@pytest.mark.slow
def test_a_game_with_only_typed_commands_and_then_another(quick):
    with solo(quick, "--hands", 1) as gran:
        for _ in until("GAME OVER.*wins? with", gran):
            gran.take_the_hint()
        assert "log.jsonl" not in gran.text and verdict()["verdict"] == "fair"
        gran.type("details")
        gran.expect(r"l\s*o\s*g\s*\.\s*j\s*s\s*o\s*n\s*l")
        gran.press("escape")
        gran.type("again")
        gran.expect("Stock: ")
        gran.type("quit")
        gran.expect("Come back later")
        gran.type("quit later")
        assert gran.exit_code() == 0 and RESTORED in gran.raw and b"p2p-rummy resume" in gran.raw
    assert [g["status"] for g in json.loads(run("games", "--json").stdout)] == [
        "unfinished",
        "finished",
    ]


def test_a_hand_with_plain_through_a_pipe(quick):
    command = [
        *PROGRAM,
        "solo",
        "--name",
        "Zoë",
        "--bots",
        "2",
        "--plain",
        "--ascii",
        *map(str, quick),
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as game:
        seen = ""
        for line in game.stdout:
            seen += line
            if line.startswith(("YOUR TURN", "MAY I?")):
                game.stdin.write("hint\n")
            elif line.startswith("ARE YOU SURE"):
                game.stdin.write("y\n")
            elif hint := re.match("Hint: (.*), because", line):
                game.stdin.write(hint[1] + "\n")
            elif line.startswith("SCORES"):
                game.stdin.close()
    assert game.returncode == 0 and seen.isascii() and "\x1b" not in seen
    assert "SCORES" in seen and re.search(r"Your hand: (\w+ ){4}", seen)


def test_commands_piped_in_ahead_wait_for_their_turn_and_the_end_of_input_saves_the_game():
    flags = ("--name", "Gran", "--rules", "basic", "--bots", 1, "--pace", 0)
    result = run("solo", *flags, input="draw\nhint\nquit\n")
    assert re.search(
        r"(?s)You drew \w+\..*Hint: .*LEAVE THE TABLE.*p2p-rummy resume", result.stdout
    )
    assert "Welcome back" in run("resume", input="").stdout


@pytest.mark.slow
def test_two_people_meet_chat_play_a_may_i_and_play_again(quick, tmp_path):
    table = f"T{os.getpid()}"
    with (
        Terminal(
            "new", "--name", "Ann", "--table", table, "--hands", 1, "--port", 0, *quick
        ) as ann,
        Terminal("join", table, "--home", tmp_path / "bo", "--port", 0) as bo,
    ):
        bo.expect("What should the others call you")
        bo.type("Bo")
        bo.expect("Waiting for Ann and you")
        ann.expect("2  Bo")
        assert ann.expect("Table words: .*")[0] == bo.expect("Table words: .*")[0]
        assert "House rules:" in bo.text
        bo.type("say hello <b>Gran</b> <3")
        ann.expect("Bo says: hello <b>Gran</b> <3")
        ann.press("enter")
        bo.press("enter")
        for terminal in (ann, bo):
            terminal.expect("YOUR TURN|MAY I")
        first, second = (ann, bo) if "YOUR TURN" in ann.box else (bo, ann)
        second.press("right", "enter")
        second.expect("You will ask for the discard")
        first.type("d")
        first.expect("asks for")
        first.type("allow")
        second.expect("Your 7 cards")
        first.expect("by May I")
        for _ in until("GAME OVER", ann, bo):
            ann.take_the_hint()
            bo.take_the_hint()
        bo.type("again")
        ann.type("again")
        for terminal in (ann, bo):
            terminal.expect(r"(?s)1  (Ann.*2  Bo|Bo.*2  Ann).*LOBBY")
        opener, guest = (ann, bo) if "1  Ann" in ann.text else (bo, ann)
        opener.type("quit")
        guest.expect("The table closed")
        guest.expect("New table")
    assert json.loads((tmp_path / "bo" / "settings.json").read_text())["name"] == "Bo"


def test_from_the_bare_command_a_friends_table_is_in_the_list():
    friend = Peer(
        "new", "--table", f"Den{os.getpid()}", "--name", "Ann", "--players", 3, "--port", 0
    )
    try:
        with Terminal("--name", "Bo", "--port", 0) as bo:
            row = bo.expect(rf"(\d+)  Join Den{os.getpid()}")
            bo.click(row[0])
            bo.expect(r"Bo \(you\)")
    finally:
        friend.kill()


def test_the_first_menu_loads_none_of_the_code_for_a_table():
    late = "peer.table", "peer.machine", "node.pump", "player.player", "console.table"
    hide = f"sys.modules.update(dict.fromkeys('p2p_rummy.' + name for name in {late}))"
    code = f"import sys; {hide}; import p2p_rummy.__main__"
    with Terminal("--name", "Bo", program=[sys.executable, "-c", code]) as bo:
        bo.expect("Play the computer")


@pytest.mark.slow
def test_house_rules_are_set_saved_and_found_again_by_arrows_and_enter_alone():
    with Terminal("--name", "Bo", "--pace", 0) as bo:
        bo.expect("Play the computer")
        bo.press("down", "enter")
        bo.expect("Contract Rummy: 7 deals")
        bo.press("down", "right", "right", "right")
        bo.expect("Shanghai Rummy: 10 deals")
        bo.press("down", "enter", "down", "down", "right")
        bo.expect(r"Is any rank wild\? +2s")
        bo.press("up", "up", "enter", "down", "enter")
        bo.expect("> +1 +Save as Bo's Shanghai Rummy")
        bo.press("enter")
        bo.expect("Saved as Bo's Shanghai Rummy")
    with Terminal("--name", "Bo", "--pace", 0) as bo:
        bo.expect("Play the computer")
        bo.press("down", "enter", "down", "right")
        bo.expect("Game +Bo's Shanghai Rummy")
        bo.press("up", "enter")
        bo.expect("Bo's Shanghai Rummy +Deal 1 of 10")
        bo.type("rules")
        bo.expect(r"House rules\s+.*2s")


def test_mistakes_are_explained_and_what_was_typed_is_kept(quick):
    with solo(quick) as gran:
        to_own_draw(gran)
        gran.type("darw")
        gran.expect("Did you mean 'draw'")
        gran.press("escape")
        gran.type("x 9h")
        gran.expect("A turn starts with a card")
        gran.expect("Type here > x 9h")
        gran.child.send("un")
        gran.expect("Type here > un ")
        gran.press("escape")
        gran.child.send("sco\t\r")
        gran.expect("The lowest total wins")
        gran.press("escape", "ctrl-p")
        gran.expect("Type here > score")
        gran.press("escape")
        gran.child.send("?")
        gran.expect("(?s)Right now.*type: take")


def test_a_doubled_key_plays_once_and_the_mouse_works(quick):
    with solo(quick) as gran:
        to_own_draw(gran)
        gran.press("right")
        gran.watch(0.5)
        gran.child.send("\r\r")
        gran.watch(0.1)
        gran.child.send("\r")
        gran.expect("end your turn")
        held = gran.expect(r"Your (\d+) cards")[1]
        assert f"Your {held} cards" in gran.catch_up() and "end your turn" in gran.box
        gran.click("Hint")
        gran.expect("Hint: .*because")


def test_a_small_window_says_so_and_still_quits(quick):
    with solo(quick) as gran:
        gran.expect("Stock")
        gran.resize(120, 40)
        gran.expect("┌─────┬")
        gran.resize(30, 8)
        gran.expect("too small")
        gran.press("ctrl-c")
        assert gran.exit_code() == 0 and RESTORED in gran.raw


def test_a_request_to_terminate_restores_the_terminal(quick):
    with solo(quick) as gran:
        gran.expect("Stock")
        gran.child.kill(signal.SIGTERM)
        assert gran.exit_code() == 143 and RESTORED in gran.raw and b"Traceback" not in gran.raw


def test_ascii_and_no_color_and_preferences_that_are_remembered(quick):
    with solo(quick, "--ascii", env={"NO_COLOR": "1"}) as gran:
        gran.expect("Stock")
        gran.type("set colours on; sort suit")
        gran.expect("Sorted by suit")
        assert gran.raw.isascii()
        assert {char.fg for row in gran.screen.buffer.values() for char in row.values()} == {
            "default"
        }
    settings = json.loads(Path(os.environ["P2P_RUMMY_HOME"], "settings.json").read_text())
    assert (settings["four_colours"], settings["sort"]) == (True, "suit")
    assert "Four-colour suits: on" in run("resume", input="set\n").stdout


@pytest.mark.parametrize("where", ["console.table.paint.paint_piles", "peer.seat.Seat.view"])
def test_an_unexpected_error_restores_the_terminal_and_goes_to_a_file(quick, where):
    fault = f"mock.patch('p2p_rummy.{where}', side_effect=KeyError('boom')).start()"
    code = f"from unittest import mock; {fault}; import p2p_rummy.__main__"
    with solo(quick, program=[sys.executable, "-c", code]) as gran:
        assert gran.exit_code() == 70
        last = gran.raw.rpartition(RESTORED)[2].decode()
    assert "p2p-rummy resume" in last and "Traceback" not in last
    assert "boom" in Path(re.search(r"are in (\S+errors.log)", last)[1]).read_text()


def test_any_character_starts_afresh_after_a_refused_line():
    with Terminal("--name", "Gran") as terminal:
        terminal.expect("Play the computer")
        terminal.type("99")
        terminal.expect("'99' isn't one of these")
        terminal.type("2")
        terminal.expect("Bots' skill")
