"""A scene as a terminal shows it: on the full screen with its keys, or in the lines of --plain."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.player.front import Scene
from p2p_rummy.player.questions.question import Choice
from p2p_rummy.words.lines import Line, Part, line
from p2p_rummy.words.messages import say


class KeyHint(NamedTuple):
    """One item of the bottom line, which says what the keys do."""

    text: Part
    is_obvious: bool = False  # An obvious hint is the first to be left out of a narrow window.


# Translators: a key, and then what it does. Several of these share one short line.
CONFIRM = KeyHint(say("Enter Confirm"), is_obvious=True)


class Picture(ABC):
    scene: Scene

    # For the full screen:

    other_keys: Sequence[Part] = ()  # at the right of the bottom line
    takes_text = False  # If so, "?" may begin a line, and is not the key for help.

    @abstractmethod
    def paint(self, columns: int, rows: int) -> list[Line]: ...

    @abstractmethod
    def press(self, key: str) -> None:
        """Act on an arrow, "space", "enter", "escape", "interrupt", or the `click` of a span."""

    @abstractmethod
    def legend(self) -> list[KeyHint]: ...

    # For --plain:

    bare_enter = ""  # An empty line sends this command. If there is none, it repeats the question.

    @abstractmethod
    def describe(self) -> list[Line]:
        """Return what is printed before the question."""

    def reminders(self) -> list[Line]:
        """Return those lines of the description that are printed only when all is to be told."""
        return []

    def typed_choices(self) -> Sequence[Choice]:
        """Return the choices that are printed after the question."""
        return self.scene.question().choices

    def gist(self) -> object:
        """Return a value that changes whenever the question should be printed again.

        While the value is None, the question is not printed unless the person asks for it.
        """
        question = self.scene.question()
        # A message's values may change where its words do not.
        return question.id, line(question.text), [line(each.label) for each in question.choices]
