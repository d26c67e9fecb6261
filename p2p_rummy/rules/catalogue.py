"""The catalogue of all games, with the moves and the type of rule set that cover them all."""

from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from msgspec import defstruct, structs

from p2p_rummy.errors import NotationError
from p2p_rummy.rules import games
from p2p_rummy.rules.game import Game
from p2p_rummy.rules.keys.declaration import HouseRule, declared
from p2p_rummy.rules.moves import SHARED_MOVES, Move
from p2p_rummy.rules.refusals import MiswrittenMove, NoSuchMove
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import Terms
from p2p_rummy.text import clean, nearest

GAMES: list[type[Game]] = [
    import_module(f"{games.__name__}.{module.name}").GAME for module in iter_modules(games.__path__)
]
# The presets are listed from the oldest, so that a new one moves none of the others.
PRESETS = dict(
    sorted(
        ((name, game) for game in GAMES for name in game.presets),
        key=lambda item: item[1].presets[item[0]].since,
    )
)
MOVES = {move.verb: move for game in GAMES for move in (*SHARED_MOVES, *game.own_moves)}
# The words for moves that can be typed at a table.
CALLS = {word: move for verb, move in MOVES.items() for word in (verb, *move.calls)}


class _RulesOfAGame(Rules, frozen=True):
    @cached_property
    def game(self) -> Game:
        return PRESETS[self.based_on].playing(self)

    @cached_property
    def terms(self) -> Terms:
        return self.game.terms()


def _fields_of_the_games() -> list[tuple[str, Any, Any]]:
    """Return the fields that the games add to the shared keys, each as (name, type, default)."""
    versions: dict[object, int] = {name: game.presets[name].since for name, game in PRESETS.items()}
    based_on: Any = Annotated[cast(Any, Literal)[tuple(PRESETS)], HouseRule(later=versions)]
    fields = {field.name: field for game in GAMES for field in structs.fields(game.Keys)}
    own = [(key, f.type, f.default) for key, f in fields.items() if key not in declared(Rules)]
    return [("based_on", based_on, fields["based_on"].default), *own]


# Every rule set has the keys of all games side by side, as every charter since version 1 has.
if TYPE_CHECKING:
    FullRules = Rules
else:
    FullRules = defstruct(
        "FullRules", _fields_of_the_games(), bases=(_RulesOfAGame,), module=__name__, kw_only=True
    )


def game_of(rules: Rules) -> Game:
    return cast(_RulesOfAGame, rules).game


def meaningful(rules: Rules) -> dict[str, HouseRule]:
    """Return the keys that have a meaning in the game that these rules play."""
    game, settings = game_of(rules), structs.asdict(rules)
    keys = declared(type(rules)).items()
    return {
        key: game.house_rule(key, rule) for key, rule in keys if game.has_meaning(key, settings)
    }


def parse_move(text: str) -> Move:
    """Read a move such as "add 8H 9H to 2", or raise a ValueError that shows how to write it."""
    verb, _, details = " ".join(text.lower().split()).partition(" ")
    if verb not in MOVES:
        raise NotationError(NoSuchMove(clean(verb, 20), nearest(verb[:20], MOVES) or ""))
    if not (move := MOVES[verb].read(details)):
        raise NotationError(MiswrittenMove(MOVES[verb].example or verb))
    return move
