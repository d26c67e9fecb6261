"""What a command prints follows the viewer's language, and its JSON does not."""

import json
import re

import pytest
from click.testing import CliRunner

from p2p_rummy.cli.main import program
from p2p_rummy.words.viewer import Viewer, viewing
from tests.words.made_up import language, read_back


def printed(home, *arguments):
    with viewing(Viewer(language())):
        result = CliRunner().invoke(program, [*arguments, "--home", str(home)])
        return result.stdout or str(result.exception)


@pytest.mark.parametrize(
    ("command", "meaning"),
    [
        ("games", "No saved games yet."),
        ("replay", "There is no log in"),
        ("verify", "unreadable: There is no log in"),
        ("tally --rules шахматы", "No game is called"),
        ("tally --strike шахматы", "There is no saved game called"),
        ("tally --same Яна Юля", "No key has played as both"),
    ],
)
def test_no_english_is_left_but_paths_and_commands(command, meaning, tmp_path):
    text = printed(tmp_path, *command.split())
    assert meaning in read_back(text)
    assert not re.search("[A-Za-z]", text.replace(str(tmp_path), "").replace("p2p-rummy games", ""))


def test_json_stays_english(tmp_path):
    assert json.loads(printed(tmp_path, "verify", "--json"))["reason"].startswith("There is no log")
