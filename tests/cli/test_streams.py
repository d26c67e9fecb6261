"""No state of the standard streams is an error of the program's own."""

import os
import subprocess
import sys

import pytest

from tests.processes import PROGRAM, run, verdict, wait_until
from tests.store.folders import LOG, V1, solo_game

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")

SOLO = ("solo", "--rules", "basic", "--bots", "1", "--hands", "1", "--name", "Ann")
COMMANDS = {
    "help": ("--help",),
    "rules": ("rules",),
    "toml": ("rules", "--toml"),
    "verify": ("verify", V1 / "reshuffle.jsonl"),
    "replay": ("replay", V1 / "reshuffle.jsonl"),
    "menu": ("--plain", "--name", "Ann"),
    "new": ("new", "--plain", "--name", "Ann", "--port", "0"),
    "autoplay": (*SOLO, "--autoplay"),
}


def redirected(redirection, *args, stdout=subprocess.PIPE, **variables):
    result = subprocess.run(
        ["sh", "-c", f'exec "$@" {redirection}', "sh", *PROGRAM, *map(str, args)],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        timeout=100,
        env=os.environ | variables,
    )
    assert "Traceback" not in result.stderr and "Exception" not in result.stderr, result.stderr
    return result


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_stdout_is_named(command):
    result = redirected(">/dev/full", *COMMANDS[command])
    assert result.returncode == 1 and "standard output: No space" in result.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_read_only_stdout_is_named(unbuffered):
    result = redirected("1</dev/null", "rules", "--toml", PYTHONUNBUFFERED=unbuffered)
    assert result.returncode == 1 and "standard output" in result.stderr


@pytest.mark.parametrize("command", ["toml", "verify", "new"])
def test_closed_streams_are_the_null_device(command):
    assert redirected("<&- >&- 2>&-", *COMMANDS[command]).returncode == 0


@pytest.mark.parametrize("command", ["toml", "menu", "autoplay"])
def test_a_closed_pipe_ends_the_program_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    result = redirected("", *COMMANDS[command], stdout=writing)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "2</dev/null"])
def test_a_broken_stderr_changes_no_exit_code(redirection):
    commands = ["rules", "none"], ["--wrong"], ["verify", "none"]
    assert [redirected(redirection, *args).returncode for args in commands] == [1, 2, 2]


def test_a_game_that_lost_its_output_resumes():
    folder = solo_game()
    for flag in ("--plain", "--autoplay"):
        assert redirected(">/dev/full 2>&1", "resume", flag).returncode == 1
    assert run("resume", "--autoplay").returncode == 0
    assert verdict(folder / LOG)["verdict"] == "fair"


def test_no_file_of_a_game_gets_the_descriptor_of_a_closed_stream():
    folder = solo_game()
    before = (folder / LOG).stat().st_size
    script = 'exec "$@" resume --autoplay --pace 0.5 <&- >&- 2>&-'
    with subprocess.Popen(["sh", "-c", script, "sh", *PROGRAM]) as process:
        try:
            wait_until(lambda: (folder / LOG).stat().st_size > before)
            assert {os.readlink(f"/proc/{process.pid}/fd/{n}") for n in range(3)} == {os.devnull}
        finally:
            process.kill()
