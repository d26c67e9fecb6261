"""The words of each game, in a module that has the game's name.

Such a module has `WORDS`, which gives the class of words for the game and for each of its variants.
"""

from collections.abc import Mapping
from importlib import import_module

from p2p_rummy.facts import Fact
from p2p_rummy.rules.catalogue import GAMES, PRESETS, game_of
from p2p_rummy.rules.game import Game
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.words.games.usual import GameWords
from p2p_rummy.words.lines import Part
from p2p_rummy.words.wording import words_for


def _words_class(game: type[Game]) -> type[GameWords]:
    classes: Mapping[type[Game], type[GameWords]] = import_module(f"{__name__}.{game.name}").WORDS
    return classes[game]


def words_of(rules: Rules) -> GameWords:
    return _words_class(type(game_of(rules)))(rules)


def about_preset(name: str) -> Part:
    """Return the line that describes a preset in the list of games."""
    return _words_class(PRESETS[name]).presets[name]


class OwnMoveHelp(Fact, frozen=True):
    """The line of help for a game's own move. The game's words are loaded only once it is shown."""

    worded_in = "games"
    verb: str


@words_for(OwnMoveHelp)
def _own_move_help(wanted: OwnMoveHelp) -> Part:
    game = next(game for game in GAMES for move in game.own_moves if move.verb == wanted.verb)
    return _words_class(game).help[wanted.verb]
