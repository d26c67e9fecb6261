"""The errors that a person can cause, and mend."""

from p2p_rummy.text import Phrase


class PhrasedError(Exception):
    """A phrased error keeps its text in parts, so that a card among them can be drawn as one."""

    @property
    def phrase(self) -> Phrase:
        return Phrase(*self.args)

    def __str__(self) -> str:
        return "".join(map(str, self.args))


class RummyError(PhrasedError):
    """The text of such an error names the cause and the next step. No traceback is shown."""


class NotationError(RummyError, ValueError):
    """The text is not a card or a move."""


class IllegalMove(RummyError):
    """The rules refuse the move in this position."""


class Misfit(IllegalMove):
    """The cards don't make a meld, or don't fit the one that they were meant for."""


class UndeclaredWild(Misfit):
    """A wild is laid without saying which card it stands for."""


class RulesError(RummyError, ValueError):
    """The house rules can't be read, or can't be played."""


class NetworkError(RummyError):
    pass
