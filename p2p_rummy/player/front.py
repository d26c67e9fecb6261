"""Fronts and scenes. A front draws one scene at a time, and sends that scene typed commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, NamedTuple, Protocol

from p2p_rummy.player.dialogue import Dialogue
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.player.questions.question import Question
from p2p_rummy.words.lines import Line, Part
from p2p_rummy.words.viewer import Viewer


class Manners(NamedTuple):
    """The ways in which a front is used, so that the instructions to the person fit it."""

    viewer: Viewer  # A front runs its evening, and draws, under `viewing` of this.
    redraws: bool  # What it shows can change in place. If not, each line stays as it was said.
    to_start: Part  # how to pick the first row of the form for a new table
    to_take_over: Part  # how to take over from a stand-in
    to_make_the_move: Callable[[str], Part]  # how to make a move that a lesson has pointed out
    to_change_a_row: Part = ""  # said on each page of a form
    first_steps: Sequence[Part] = ()  # told at the start of a lesson
    keys: Sequence[Part] = ()  # what the help page says about the keys
    scripted: bool = False  # The lines come from a script, which can't answer a new question.
    stays_open: bool = False  # Leaving a table leads to the first menu, and never ends the program.
    can_lend: bool = False  # The person can lend seats to phones.

    @property
    def is_typed_at(self) -> bool:
        """If not, cards and buttons are tapped, and there is no cursor."""
        return self.viewer.types


class Scene(ABC):
    """A scene always has one open question. Picking a choice is the same as typing its command."""

    kind: ClassVar[Literal["list", "table", "replay"]]  # A front has a way to draw each of these.

    def __init__(self, dialogue: Dialogue, events: Sequence[Line] = ()) -> None:
        self.dialogue, self.events = dialogue, events
        # Called by the front at each key, line or tap, whatever else that does.
        self.on_key: Callable[[], None] = lambda: None

    @abstractmethod
    def question(self) -> Question: ...

    @abstractmethod
    def enter(self, text: str) -> bool:
        """Act on a typed line. Return False if it is refused, so that the person can mend it."""

    @abstractmethod
    def quit(self) -> None:
        """End the scene now, without losing anything."""

    @property
    def saved_game(self) -> str:
        """The folder of the game that the person is in the middle of, if any."""
        return ""

    @property
    def is_engrossing(self) -> bool:
        """True while the person should not be interrupted by a question about something else."""
        return False

    @property
    def takes_any_key(self) -> bool:
        """True while a stand-in plays. The front then sends "here" in place of the next key."""
        return False

    def set_looking(self, is_looking: bool) -> None:  # noqa: B027
        """Take note of whether a guest's phone is showing this scene. Only a table cares."""

    def completions(self, text: str) -> Sequence[str]:
        """Return the words that could finish the last one of `text`."""
        return []

    def answers_a_question(self, text: str) -> bool:
        """Tell whether what this line means depends on what is being asked."""
        return text.strip().isdecimal()

    @abstractmethod
    def can_take(self, text: str) -> bool:
        """Tell whether a line that a script has sent ahead of time should be read now."""

    def outlasts_input(self) -> bool:
        """Tell whether there is any point in going on once a script has no more lines.

        If not, the front waits only briefly for the outcome of the last line.
        """
        return True

    def end_of_input(self) -> None:
        self.quit()


class Front(Protocol):
    manners: Manners
    preferences: Preferences

    def show(self, scene: Scene) -> None: ...

    def changed(self) -> None:
        """Draw the scene again, since it has something new to show."""
