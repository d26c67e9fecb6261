"""The real program in a pseudo-terminal, and what a person would see there."""

import os
import re
import time

import pexpect
import pyte

from tests.processes import PROGRAM, wait_until

KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r",
    "space": " ", "escape": "\x1b", "tab": "\t", "ctrl-c": "\x03", "ctrl-p": "\x10",
}  # fmt: skip
SETTLE_S = 0.45  # a little longer than a new question ignores Enter for
_LONGEST_ANSWER_S = 5.0


class Terminal:
    def __init__(self, *args, columns=80, rows=24, env=None, program=PROGRAM):
        self.screen = pyte.Screen(columns, rows)
        self._stream, self.raw = pyte.ByteStream(self.screen), b""
        settings = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.child = pexpect.spawn(
            program[0],
            [*program[1:], *map(str, args)],
            dimensions=(rows, columns),
            env=os.environ | settings | (env or {}),
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def watch(self, seconds=0.05):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and self._read(left):
            pass
        return self.text

    def _read(self, seconds):
        """Tell whether anything was drawn within this time."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def _send(self, keys, pause_s):
        """A person's pause begins once the screen has answered, however busy the machine is."""
        self.child.send(keys)
        self._read(_LONGEST_ANSWER_S)
        self.watch(pause_s)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def box(self):
        """The title and words of the double-lined box, on one line."""
        found = re.search("╔.*╝", self.text, re.S)
        return " ".join(re.sub("[╔═╗║╚╝]", " ", found[0]).split()) if found else ""

    def expect(self, pattern, seconds=40):
        deadline = time.monotonic() + seconds
        while not (found := re.search(pattern, f"{self.watch()}\n{self.box}")):
            going = time.monotonic() < deadline and not self.child.eof()
            assert going, f"no {pattern!r} in\n{self.text}"
        return found

    def catch_up(self):
        """Return the screen once the program has dealt with every key so far."""
        self.child.send("#")
        self.expect("Type here > # *\n")
        self.child.send("\x7f")
        self.expect("Type here > +\n")
        return self.text

    def press(self, *keys):
        for key in keys:
            if key == "enter":
                self.watch(SETTLE_S)
            self._send(KEYS[key], 0.2 if key == "escape" else 0.1)

    def pick(self, label):
        """Move right until the words of the picked button start with this pattern.

        Each key waits for the screen's answer to the last, or a slow redraw would overshoot.
        """
        for _ in range(30):
            if re.match(label, self.expect(r">\[ (.*?) \]<")[1]):
                return
            before = self.text
            self.child.send(KEYS["right"])
            self.expect(rf"\A(?!{re.escape(before)})")
        raise AssertionError(f"no button {label!r} in\n{self.text}")

    def type(self, text):
        self._send(text + "\r", 0.15)

    def click(self, words):
        self.watch(SETTLE_S)
        y, row = next((y, row) for y, row in enumerate(self.screen.display, 1) if words in row)
        x = row.index(words) + 1
        self._send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m", 0.15)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def exit_code(self):
        wait_until(lambda: self.watch() and not self.child.isalive(), 30, lambda: self.text)
        while self._read(0):
            pass
        return self.child.exitstatus

    def take_the_hint(self):
        """Type what the hint says, if the box is asking for a move."""
        box = self.box
        if box.startswith("ARE YOU SURE"):
            self.type("y")
        elif re.match(r"YOUR TURN|MAY I\?.*(asks for|doesn't want)", box):
            self.type("hint")
            if hint := re.search("Hint: (.*?), because", self.box):
                self.type(hint[1])
        self.watch()
