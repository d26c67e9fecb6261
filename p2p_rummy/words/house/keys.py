"""The words of every house rule, by its key."""

from importlib import import_module
from pkgutil import iter_modules

from p2p_rummy.words.house import games, shared, wilds
from p2p_rummy.words.house.entry import RuleWords

WORDS: dict[str, RuleWords] = shared.WORDS | wilds.WORDS
for _game in iter_modules(games.__path__):
    WORDS |= import_module(f"{games.__name__}.{_game.name}").WORDS
