"""The levels of bot by name, and the names that bots have at a table."""

from collections.abc import Callable

from p2p_rummy.bots.easy import Easy
from p2p_rummy.bots.protocol import Bot
from p2p_rummy.bots.sharp import Sharp
from p2p_rummy.bots.steady import Steady

LEVELS: dict[str, Callable[[], Bot]] = {"easy": Easy, "steady": Steady, "sharp": Sharp}
BOT_NAMES = ("Sam", "Robin", "Alex", "Kim", "Jo", "Max", "Lee", "Pat")  # no words


def load_bot(level: str) -> Bot:
    """Return a new bot of that level. Raises ValueError if there is no such level."""
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level. Choose easy, steady or sharp.")
    return LEVELS[level]()
