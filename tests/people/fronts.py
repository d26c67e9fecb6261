"""The three real fronts, with no terminal or socket behind them.

Each can be given to an evening as its front, or be shown a scene. `look` reads what it has drawn,
and nothing else, so a test that goes by it sees only what a person would.
"""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest import mock

import msgspec
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from p2p_rummy.console.cells import width
from p2p_rummy.console.front import plain, screen
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.store.home import Settings
from p2p_rummy.web import messages
from p2p_rummy.web.frames.shapes import PageFrame
from p2p_rummy.web.front import PageFront
from p2p_rummy.words.viewer import viewer
from tests.words.made_up import read_back

SIZES = (60, 20), (80, 24)


class Button(NamedTuple):
    label: str
    press: Callable[[], object]
    is_bright: bool = False


class Sight(NamedTuple):
    text: str  # all that can be read, buttons included
    buttons: list[Button]

    @property
    def bright(self):
        return next((button for button in self.buttons if button.is_bright), None)

    def read_back(self):
        """Return it in English, if it is in the made-up language."""
        buttons = [button._replace(label=read_back(button.label)) for button in self.buttons]
        return Sight(read_back(self.text), buttons)


def forgetful_preferences(**settings):
    return Preferences(Settings(**settings), lambda _: None, lambda _, name: name)


def _in_a_terminal(front, preferences):
    """Set up a terminal's front as if a person were typing at it."""
    no_home = SimpleNamespace(settings=Settings, save_settings=None, path=Path(), is_lent=False)
    with mock.patch("sys.stdin"), mock.patch("sys.stdout", encoding="utf-8"):
        super(type(front), front).__init__(no_home, False)
    front.preferences = preferences
    in_this_language = front.manners.viewer._replace(language=viewer().language)
    front.manners = front.manners._replace(viewer=in_this_language)


class Console(screen.Screen):
    """The full screen. It is painted at both sizes, and read at the larger."""

    name = "console"

    def __init__(self, preferences):
        self._output, self._sight = DummyOutput(), None
        with create_app_session(DummyInput(), self._output):
            _in_a_terminal(self, preferences)

    def rows(self, columns, rows):
        self._output.get_size = lambda: Size(rows, columns)
        body = self._body()
        assert len(body) == rows - 2 or not self.picture, f"{len(body) + 2} rows, not {rows}"
        painted = [*body, self._footer()]
        for row in painted:
            assert width(row) <= columns, f"wider than {columns}: {_text(row)}"
        return painted

    def changed(self):
        self._sight = None
        super().changed()

    def look(self):
        self._sight = self._sight or self._read()
        return self._sight

    def _read(self):
        *_, rows = (self.rows(*size) for size in SIZES)
        text = "\n".join(map(_text, rows))
        if self.scene and self.scene.dialogue.page:
            return Sight(text, [Button("Close", partial(self.key, "enter"), True)])
        labels, bright = {}, None
        for row in rows:
            for before, span in zip([None, *row], row, strict=False):
                if span.click.startswith("choice "):
                    labels[span.click] = labels.get(span.click, "") + span.text
                    if before and before.text.strip() == ">" and not before.click:
                        bright = span.click
        buttons = [
            Button(re.sub(r"^\[ | \]$|^ ?\d+  ", "", label).strip(), partial(self.key, key), lit)
            for key, label in labels.items()
            for lit in [key == bright]
        ]
        return Sight(text, buttons)

    def key(self, name):
        """Press a key, or click the span whose `click` this is."""
        self._note_key(None)
        self._press(name)

    def type(self, line):
        self._note_key(None)
        self.scene.dialogue.close_page()
        self._submit(self.scene, line)

    def back(self):
        self.key("escape")


def _text(row):
    return "".join(span.text for span in row)


class Plain(plain.Plain):
    """--plain. `look` gives what has been printed since the last look."""

    name = "plain"

    def __init__(self, preferences):
        self._printed = io.StringIO()
        _in_a_terminal(self, preferences)

    def changed(self):
        with redirect_stdout(self._printed):
            super().changed()

    def look(self):
        text, self._printed = self._printed.getvalue(), io.StringIO()
        return Sight(text, self._buttons(text))

    def ask_again(self):
        """An empty line has the whole question repeated."""
        self.look()
        self.type("")
        return self.look()

    def _buttons(self, text):
        heard = {}
        for row in reversed(text.splitlines()):
            if choice := re.fullmatch(r"  ([^\s:][^:]*): (.*)", row):
                heard = {choice[1]: choice[2]} | heard
            elif not read_back(row).startswith("The clock"):
                break
        first = next((line for line in heard if line != "undo"), None)
        return [Button(heard[line], partial(self.type, line), line == first) for line in heard]

    def type(self, line):
        self._take(line)

    def back(self):
        self.type("" if getattr(self.scene, "typed", False) else "back")


def as_sent(frame):
    """Return the JSON that the script would get. Encoding checks no type, but decoding does."""
    sent = msgspec.json.encode(frame)
    msgspec.json.decode(sent, type=PageFrame | None)
    return msgspec.json.decode(sent)


class Page(PageFront):
    """The page's front. `look` goes by the frame as it would cross the socket."""

    name = "page"

    def look(self):
        self.seen = frame = as_sent(self.frame())
        if not frame:
            return Sight("", [])
        if frame["page"]:
            close = Button("Close", partial(self.send, messages.Dismiss()), True)
            return Sight("\n".join(lines_of(frame["page"])), [close])
        if listed := frame.get("list"):
            offered = [
                (f"{row['name']} {answer['label']}", answer["line"], False)
                if answer
                else (f"{row['name']} {row['about']}".strip(), row["line"], row["key"] == "start")
                for row in listed["rows"]
                for answer in row.get("answers", [None])
            ]
        else:
            box = frame["box"]
            offered = [
                (_text_of(button["label"]), button["line"], at == box["bright"])
                for at, button in enumerate(box["buttons"])
            ]
        buttons = [Button(label, partial(self.type, line), lit) for label, line, lit in offered]
        return Sight("\n".join(_words_in(frame)), buttons)

    def send(self, message):
        self.hear(message)
        self.changed()

    def type(self, line):
        """Send a line in answer to the frame that was last looked at."""
        self.send(messages.Enter(self.seen["state"], line))

    def back(self):
        self.type(self.seen.get("list", {}).get("backLine", "back"))


def _text_of(spans):
    return "".join(span["text"] for span in spans)


def lines_of(page):
    """Yield each paragraph of a frame's page, and each row of its sheets."""
    for block in filter(None, page):
        rows = [block["headings"], *block["rows"]] if isinstance(block, dict) else [[block]]
        yield from (" ".join(map(_text_of, row)) for row in rows)


_NOT_SHOWN = {
    "state",
    "line",
    "stockLine",
    "pileLine",
    "key",
    "kind",
    "code",
    "id",
    "spoken",
    "stockSpoken",
    "download",
}


def _words_in(part):
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict):
        for key, value in part.items():
            yield from () if key in _NOT_SHOWN else _words_in(value)
    elif isinstance(part, list) and part and all(_is_a_span(item) for item in part):
        yield _text_of(part)
    elif isinstance(part, list):
        for item in part:
            yield from _words_in(item)


def _is_a_span(item):
    return isinstance(item, dict) and isinstance(item.get("text"), str)


FRONTS = Console, Plain, Page
