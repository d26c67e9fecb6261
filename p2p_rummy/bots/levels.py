"""The bots by name."""

from collections.abc import Callable

from p2p_rummy.bots.easy import Easy
from p2p_rummy.bots.protocol import Bot
from p2p_rummy.bots.sharp import Sharp
from p2p_rummy.bots.steady import Steady

LEVELS: dict[str, Callable[[], Bot]] = {"easy": Easy, "steady": Steady, "sharp": Sharp}
BOT_NAMES = ("Sam", "Robin", "Alex", "Kim", "Jo", "Max", "Lee", "Pat")
