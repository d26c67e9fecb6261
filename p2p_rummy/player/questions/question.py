"""A question, and the choices that answer it. Code goes by their kinds, never by their words."""

from collections.abc import Hashable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from p2p_rummy.player.lines import Line, Part, line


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
    """A button. Pressing it is the same as typing its command."""

    label: Line
    command: str
    answer: bool | None = None  # whether it is the question's yes, or its no


def choice(label: Part, command: str, answer: bool | None = None) -> Choice:
    return Choice(line(label), command, answer)


BACK = choice("Back", "back", answer=False)


class Question(NamedTuple):
    kind: Kind
    id: Hashable  # stays the same while an answer would mean the same
    title: str
    text: Line
    choices: Sequence[Choice] = ()
    urgent: bool = False  # the table waits for this person
    ticking: str = ""  # a countdown or a progress bar, which a screen reader is spared
    note: str = ""  # of what else is afoot
    seconds: int | None = None  # until it is answered for the person
    suggested: int | None = None  # the choice that a hint has picked
    brief: Part = ""  # the text in fewer words, for a box that has no room for all of it
