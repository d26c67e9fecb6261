"""What the full screen and --plain both show: a scene, which always has one question."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from p2p_rummy.player.dialogue import Dialogue
from p2p_rummy.player.lines import Line, as_text
from p2p_rummy.player.questions.question import Choice, Question


class Scene(ABC):
    other_keys = ""  # for the right of the bottom line
    takes_bare_enter = False  # in --plain, where an empty line otherwise repeats the question

    def __init__(self, dialogue: Dialogue, events: Sequence[Line] = ()) -> None:
        self.dialogue, self.events = dialogue, events

    @property
    def takes_any_key(self) -> bool:
        """If so, the next key is pressed as "any", and does nothing else."""
        return False

    @abstractmethod
    def question(self) -> Question: ...

    @abstractmethod
    def enter(self, text: str) -> bool:
        """Act on a typed line. If it is refused, the person gets to keep what they typed."""

    @abstractmethod
    def press(self, key: str) -> None:
        """An arrow, "space", "enter", "escape", "interrupt", or the `click` of a span."""

    @abstractmethod
    def paint(self, columns: int, rows: int) -> list[Line]: ...

    @abstractmethod
    def keys(self) -> str:
        """A line on what the keys do now."""

    @abstractmethod
    def quit(self) -> None:
        """End now, with nothing lost."""

    def describe(self) -> list[Line]:
        """What --plain prints before the question."""
        return []

    def typed_choices(self) -> Sequence[Choice]:
        """What --plain prints after it."""
        return self.question().choices

    def gist(self) -> object:
        """--plain asks again whenever this changes. While it is None, it asks nothing."""
        question = self.question()
        return question.id, as_text(question.text), [as_text(c.label) for c in question.choices]

    def completions(self, text: str) -> Sequence[str]:
        """The words that could finish the last one of `text`."""
        return []

    def answers_a_question(self, text: str) -> bool:
        """Whether what this line means depends on what is being asked."""
        return text.strip().isdecimal()

    def can_take(self, text: str) -> bool:
        """Whether a line that was piped in ahead of time should be read now."""
        return True

    def outlasts_input(self) -> bool:
        """Whether there is any point in going on once nothing more can be typed."""
        return True

    def end_of_input(self) -> None:
        self.quit()
