"""The terminal's own habits, with the program started from an interactive shell."""

import os
import shlex
import shutil
import signal
import sys

import pytest

from tests.processes import PROGRAM, wait_until
from tests.systems import needs_a_terminal

pytestmark = [needs_a_terminal, pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")]
if sys.platform != "win32":
    import termios

    from tests.console.terminal import Terminal

MODES = {"screen": b"\x1b[?1049", "mouse": b"\x1b[?1000", "paste": b"\x1b[?2004"}


@pytest.fixture
def shell():
    """At the first draw of a game, with the keypad left in its application mode."""
    with Terminal(program=["bash", "--norc", "-i"], env={"PS1": "shell> "}) as terminal:
        terminal.expect("shell>")
        game = shlex.join([*PROGRAM, "solo", "--name", "Gran", "--rules", "basic", "--pace", "0"])
        terminal.type(rf"printf '\e='; {game} --bots 1")
        terminal.expect("Draw from the stock")
        terminal.job = os.tcgetpgrp(terminal.child.child_fd)
        yield terminal
        os.kill(terminal.job, signal.SIGKILL)


def is_on(terminal, mode):
    return terminal.raw.rfind(MODES[mode] + b"h") > terminal.raw.rfind(MODES[mode] + b"l")


def typed(terminal):
    return terminal.watch().splitlines()[-2].removeprefix(" Type here > ").rstrip()


def paste(terminal, text):
    terminal.child.send(f"\x1b[200~{text}\x1b[201~")


def assert_comes_back(terminal):
    terminal.type("clear; echo LITTER")
    terminal.type("fg")
    wait_until(lambda: "LITTER" not in terminal.watch() and "Draw from the stock" in terminal.box)
    assert all(is_on(terminal, mode) for mode in MODES)
    assert not termios.tcgetattr(terminal.child.child_fd)[3] & (termios.ECHO | termios.ICANON)
    terminal.press("right")
    terminal.expect(r">\[ Take")


def test_ctrl_z_gives_the_shell_its_terminal_back_and_fg_redraws(shell):
    for stop in (lambda: shell.child.send("\x1a"), lambda: os.kill(shell.job, signal.SIGTSTP)):
        stop()
        shell.expect("Stopped")
        assert not is_on(shell, "screen") and not is_on(shell, "mouse")
        assert not shell.screen.cursor.hidden
        assert_comes_back(shell)
        shell.press("left")
    os.kill(shell.job, signal.SIGSTOP)  # which gives no warning
    shell.expect("Stopped")
    assert_comes_back(shell)


def test_the_keypad_the_editing_keys_and_pasting_work_as_in_a_shell(shell):
    for keys, line in [
        ("say \x1bOq\x1bOp\x1bOm\x1bOn", "say 10-."),
        ("say one two\x1b\x7f", "say one"),  # Alt-Backspace
        ("say one two\x17", "say one"),  # Ctrl-W
        ("say one two\x1bbnew \x05!", "say one new two!"),  # Alt-B, Ctrl-E
        ("say one two\x1b[1;5D\x0b", "say one"),  # Ctrl-Left, Ctrl-K
        ("xsay one\x1b[H\x1b[3~", "say one"),  # Home, Delete
        ("say one\x1bq\x1b[I\x1b[57414;2u\x1bOP!", "say one!"),  # keys that mean nothing here
        ("add\x1b[200~ KC KH \x1b[201~KS", "add KC KH KS"),
    ]:
        shell.child.send(keys)
        wait_until(lambda line=line: typed(shell) == line, 10, lambda: shell.text)
        shell.press("escape")
        wait_until(lambda: not typed(shell), 10)
    paste(shell, "draw\r\ndiscard KC\r\n")
    shell.expect("Only the first line was pasted")
    wait_until(lambda: typed(shell) == "draw", 10, lambda: shell.text)
    assert "You drew" not in shell.text
    shell.child.send("\x1bOM")  # the keypad's Enter
    shell.expect("You drew")
