"""The errors that a person can cause, and mend."""

from p2p_rummy.facts import Fact


class StatedError(Exception):
    """An error that carries one fact, which is worded only when it is shown."""

    def __init__(self, fact: Fact) -> None:
        super().__init__(fact)
        self.fact = fact


class RummyError(StatedError):
    """Its words name the cause and the next step. No traceback is shown."""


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
