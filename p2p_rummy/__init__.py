"""Rummy on a local network, with no host and nobody to trust.

The names in `__all__` are the public API, and docs/python.md describes them. Everything else is
private. They are imported when first used, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "3.0.0"

if TYPE_CHECKING:
    from p2p_rummy.bots.arena import play_game
    from p2p_rummy.bots.levels import load_bot
    from p2p_rummy.bots.protocol import Bot
    from p2p_rummy.errors import IllegalMove
    from p2p_rummy.report.verify import verify_log
    from p2p_rummy.rules.cards import Card, parse_cards
    from p2p_rummy.rules.catalogue import parse_move
    from p2p_rummy.rules.moves import Move
    from p2p_rummy.rules.ruleset import Rules
    from p2p_rummy.rules.search.finder import best_melds
    from p2p_rummy.rules.view import View
    from p2p_rummy.store.rulesfile import load_rules

_HOMES = {
    "Bot": "bots.protocol",
    "Card": "rules.cards",
    "IllegalMove": "errors",
    "Move": "rules.moves",
    "Rules": "rules.ruleset",
    "View": "rules.view",
    "best_melds": "rules.search.finder",
    "load_bot": "bots.levels",
    "load_rules": "store.rulesfile",
    "parse_cards": "rules.cards",
    "parse_move": "rules.catalogue",
    "play_game": "bots.arena",
    "verify_log": "report.verify",
}  # no words
__all__ = [
    "Bot",
    "Card",
    "IllegalMove",
    "Move",
    "Rules",
    "View",
    "best_melds",
    "load_bot",
    "load_rules",
    "parse_cards",
    "parse_move",
    "play_game",
    "verify_log",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
