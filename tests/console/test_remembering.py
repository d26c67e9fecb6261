"""Settings, the form, and advice that names the home folder."""

import json
import shlex
import sys

import pytest

from p2p_rummy.store.home import Home, Settings
from tests.console.terminal import Terminal
from tests.processes import run
from tests.systems import needs_a_terminal


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home" / "settings.json"


def test_letter_case_makes_no_difference_but_to_a_name(settings):
    settings.write_text('{"Sort": "Rank", "name": "McCoy", "BELL": "False"}')
    assert Home(settings.parent).settings() == Settings(name="McCoy", sort="rank", bell=False)


@pytest.mark.parametrize("end", [",}", ", "])
def test_damaged_settings_are_set_aside_and_play_goes_on_with_the_key_still_off(settings, end):
    settings.write_text(text := '{"name": "Ann", "identity": false' + end)
    result = run("solo", "--autoplay", "--rules", "basic", "--bots", 1, "--hands", 1)
    assert result.returncode == 0 and "kept as set-aside-1.settings.json" in result.stderr
    assert "set identity on" in result.stderr
    assert settings.with_name("set-aside-1.settings.json").read_text() == text
    assert json.loads(run("verify", "--json").stdout)["identities"] == [None, None]


def test_the_form_opens_as_it_was_left(settings):
    changes = ["solo", "rules", "3", "back", "6", "back", "quit"]
    before = run("--name", "Ann", input="\n".join(changes)).stdout.rpartition("Play the computer:")[
        2
    ]
    again = run("--name", "Ann", input="solo\n").stdout.rpartition("Play the computer:")[2]
    assert "changed" in again and "sharp" in again and "sharp" in before


def test_contract_and_classic_are_told_apart():
    shown = run("--name", "Ann", input="solo\n").stdout
    assert "After the contract you may lay further sets and runs." in shown


def test_an_empty_line_at_the_first_name_prompt_asks_again():
    assert "Hello, Ann." in run(input="\nAnn\n").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell's quoting")
def test_the_advice_on_leaving_works_when_it_is_pasted(tmp_path):
    home = tmp_path / "another home"
    advice = run("solo", "--name", "Ann", "--home", home, input="").stdout.splitlines()[-1]
    _, *pasted = shlex.split(advice.partition("with: ")[2])
    assert pasted == ["resume", "--home", str(home)]
    assert "Your game is saved" in run(*pasted, input="").stdout


@needs_a_terminal
def test_leaving_a_lobby_leads_to_the_list_of_tables():
    with Terminal("new", "--name", "Ann", "--port", 0) as screen:
        screen.expect("LOBBY")
        screen.type("quit")
        screen.expect("You have left that table")


@needs_a_terminal
def test_a_name_may_begin_with_the_key_for_help():
    with Terminal() as person:
        person.expect("call you")
        person.type("?Who")
        person.expect(r"Hello, \?Who")
