"""Claims about the move itself: what it achieves, what follows it, and how clear the choice is."""

from typing import NamedTuple

from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.game import Namer
from p2p_rummy.rules.moves import MayI, Move
from p2p_rummy.text import Phrase, count, listing


def in_words(move: Move) -> Phrase:
    """Write a move as a person would say it, which is also a way to type it."""
    return Phrase("May I") if isinstance(move, MayI) else Phrase(*move.written.parts)


_PLAIN = {
    "out": "you can go out in this turn",
    "gin": "you have gin, which earns a bonus and can't be undercut",
    "contract": "you have the contract",
    "freed": "the wild that you freed must be laid in this turn",
    "no pile": "there is no discard to take",
    "may not take": "the rules don't let you take the discard now",
    "can't lay the top": "you may take a discard only to lay it at once, and you can lay none",
    "only card": "no other card may go",
    "all at once": "every card that you hold has to go down at once in this deal",
    "void": "the stock is too low for another turn, so the hand is void unless you knock",
}


class Plainly(NamedTuple):
    """This is one of a few facts that have no numbers."""

    fact: str

    def said(self, name: Namer) -> str:
        return _PLAIN[self.fact]


class Stalling(NamedTuple):
    rounds: int  # The hand is blocked if no card is laid within so many more rounds.

    def said(self, name: Namer) -> str:
        rounds = count(self.rounds, "more idle round")
        return f"the hand is blocked after {rounds}, and taking only prolongs it"


class BuysLeft(NamedTuple):
    buys: int

    def said(self, name: Namer) -> str:
        return f"you have only {count(self.buys, 'buy')} left in this hand"


class Then(NamedTuple):
    """The hints for the rest of this turn will be these moves. They leave `held` unlaid."""

    moves: tuple[Move, ...]
    held: tuple[Card, ...] = ()

    def said(self, name: Namer) -> str:
        keep = [Phrase("keep ", spell(self.held), " in your hand for now")] if self.held else []
        return Phrase("then ", listing([*keep, *map(in_words, self.moves)]))


class Close(NamedTuple):
    """Another move is worth nearly as much."""

    rival: Move

    def said(self, name: Namer) -> str:
        return Phrase("the choice is close, and ", in_words(self.rival), " is about as good")


class OnBalance(NamedTuple):
    """No single fact was found that puts the move ahead of its rival."""

    rival: Move

    def said(self, name: Namer) -> str:
        return Phrase(
            "on balance it does more for you than ",
            in_words(self.rival),
            ", though no one thing decides it",
        )
