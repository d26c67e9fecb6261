"""Names for those who bring none. They go into charters, so they are the same in any language."""

from collections.abc import Collection

from p2p_rummy.bots.levels import BOT_NAMES
from p2p_rummy.text import same_name

NAMELESS = "Someone"  # no words
_SPARE_BOT = "Bot"  # no words


def bot_name(taken: Collection[str]) -> str:
    names = (f"{name}-bot" for name in BOT_NAMES)
    return next((n for n in names if not any(same_name(n, other) for other in taken)), _SPARE_BOT)
