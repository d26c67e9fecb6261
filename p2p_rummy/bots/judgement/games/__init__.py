"""The judgement of each game, as `JUDGEMENT` in a module that has the game's name."""

from functools import cache
from importlib import import_module

from p2p_rummy.bots.judgement.networks import shipped
from p2p_rummy.bots.judgement.options import Forecasters, Judgement
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.view import View


def judgement_of(view: View, forecasters: Forecasters = shipped) -> Judgement:
    """Return the judgement of the seat's decision. The fitter passes forecasters of its own."""
    return _called(game_of(view.position.rules).name)(view, forecasters)


@cache
def _called(game: str) -> type[Judgement]:
    kind: type[Judgement] = import_module(f"{__name__}.{game}").JUDGEMENT
    return kind
