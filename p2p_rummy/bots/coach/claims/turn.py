"""Claims about the move itself: what it achieves, what follows it, and how clear the choice is."""

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Move


class _AboutTheMove(Claim, frozen=True):
    worded_in = "hints.turn"


class CanGoOut(_AboutTheMove, frozen=True):
    """The hand is empty by the end of this turn."""


class HasTheContract(_AboutTheMove, frozen=True):
    """The contract can be laid now."""


class WildIsFreed(_AboutTheMove, frozen=True):
    """A wild that was freed from a meld has to be laid before the discard."""


class NothingToTake(_AboutTheMove, frozen=True):
    """The discard pile is empty."""


class TakeIsBarred(_AboutTheMove, frozen=True):
    """The rules let this player take no discard now."""


class TopWouldNotLay(_AboutTheMove, frozen=True):
    """A discard may be taken only to be laid at once, and none can be."""


class NoOtherCard(_AboutTheMove, frozen=True):
    """The rules allow just one discard."""


class AllAtOnce(_AboutTheMove, frozen=True):
    """In this deal the whole hand goes down together, so each card bought must be melded too."""


class Stalling(_AboutTheMove, frozen=True):
    rounds: int  # The hand is blocked if no card is laid within so many more rounds.


class BuysLeft(_AboutTheMove, frozen=True):
    buys: int


class Then(_AboutTheMove, frozen=True):
    """The hints for the rest of this turn will be these moves. They leave `held` unlaid."""

    moves: tuple[Move, ...]
    held: tuple[Card, ...] = ()


class Close(_AboutTheMove, frozen=True):
    """Another move is worth nearly as much."""

    rival: Move


class OnBalance(_AboutTheMove, frozen=True):
    """No single fact was found that puts the move ahead of its rival."""

    rival: Move
