"""What a bot is."""

from typing import Protocol

from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View


class Bot(Protocol):
    """Anything with this one method can play a seat."""

    def move(self, view: View) -> Move:
        """A legal move. It is asked again after each, until its turn is over."""
        ...
