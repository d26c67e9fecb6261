"""The interface that every bot has."""

from typing import Protocol

from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View


class Bot(Protocol):
    """Anything with this one method can play a seat."""

    def move(self, view: View) -> Move:
        """Return a legal move. The bot is asked again after each move, until its turn is over."""
        ...
