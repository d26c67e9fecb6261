"""The examples in the manual run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_rummy import load_rules
from p2p_rummy.cli.main import program
from p2p_rummy.player.commands import COMMANDS
from tests.processes import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "protocol.md", *sorted((ROOT / "docs").glob("*.md"))]


def each_block(language):
    blocks = [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
        )
    ]
    assert blocks
    return pytest.mark.parametrize("block", blocks)


@each_block("console")
def test_a_session_prints_what_the_manual_shows(block, tmp_path):
    for example in block.split("$ p2p-rummy ")[1:]:
        command, *expected = example.splitlines()
        command, _, file = command.partition(" > ")
        result = run(*shlex.split(command), cwd=tmp_path, input="")
        assert result.returncode == 0, result.stderr
        assert all(line in result.stdout for line in expected), result.stdout
        if file:
            (tmp_path / file).write_text(result.stdout)


@each_block("python")
def test_a_python_example_runs(block, tmp_path):
    subprocess.run([sys.executable, "-c", block], check=True, cwd=tmp_path)


@each_block("toml")
def test_a_toml_example_is_taken(block, tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(block)
    if "[[case]]" in block:
        assert "turn the corner" in run("judge", path).stdout.splitlines()[-1]
    else:
        assert load_rules(path).name in block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_modules_exist(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for path in re.findall(r"`(\w+/[\w/]+\.(?:py|toml))", text):
        assert (ROOT / path).exists() or (ROOT / "p2p_rummy" / path).exists(), path


def test_every_command_and_option_is_in_the_manual():
    commands, playing = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "playing.md")
    )
    for name, command in program.commands.items():
        options = [opt for param in command.params for opt in param.opts if opt.startswith("--")]
        assert all(f"`{word}" in commands for word in (name, *options)), name
    assert all(f"`{word}" in playing for word, command in COMMANDS.items() if command.help)
