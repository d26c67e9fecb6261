"""A question, and the choices that answer it. Code tells questions apart by kind, not wording."""

from collections.abc import Hashable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say


class Kind(Enum):
    LOBBY = auto()
    KNOCK = auto()
    APPLICANT = auto()
    MOTION = auto()
    AWAY = auto()
    PAUSED = auto()
    OUTSIDE = auto()
    TURN = auto()
    MAY_I = auto()
    WHICH = auto()
    DOUBT = auto()
    WAITING = auto()
    MISSING = auto()
    SCORES = auto()
    END = auto()
    MENU = auto()
    LEAVE = auto()


FROM_THE_TABLE = Kind.KNOCK, Kind.APPLICANT, Kind.MOTION


class Choice(NamedTuple):
    """A choice is a button. Pressing it is the same as typing its command."""

    label: Part
    command: str
    answer: bool | None = None  # Typing yes picks the choice with True, and no the one with False.
    is_dim: bool = False  # It is never the bright one, since a careless key would be regretted.


def choice(label: Part, command: str, answer: bool | None = None) -> Choice:
    return Choice(label, command, answer)


BACK = choice(say("Back"), "back", answer=False)
HINT = choice(say("Hint"), "hint")


class Question(NamedTuple):
    kind: Kind
    id: Hashable  # the same for as long as an answer would mean the same, whatever the wording
    title: Part
    text: Part
    choices: Sequence[Choice] = ()
    urgent: bool = False  # The table waits for the answer.
    ticking: Part = ""  # A screen reader is spared the changes of this countdown or progress bar.
    note: Part = ""  # something else that is going on
    seconds: int | None = None  # After this many seconds it is answered for the person.
    suggested: int | None = None  # the index of the choice that a hint has picked
    brief: Part = ""  # for a box that has no room for the whole text

    @property
    def bright(self) -> int | None:
        """The index of the choice that a front lights up, if the table waits for an answer."""
        if self.suggested is not None or not self.urgent:
            return self.suggested
        return next((at for at, each in enumerate(self.choices) if not each.is_dim), None)
