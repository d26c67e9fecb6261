"""The judgement that suits a view."""

from collections.abc import Callable

from p2p_rummy.bots.judgement.gin.judgement import GinJudgement
from p2p_rummy.bots.judgement.laying.judgement import LayingJudgement
from p2p_rummy.bots.judgement.networks import shipped
from p2p_rummy.bots.judgement.options import Forecasters, Judgement
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.view import View

_BY_GAME: dict[str, Callable[[View, Forecasters], Judgement]] = {"gin": GinJudgement}


def judgement_of(view: View, forecasters: Forecasters = shipped) -> Judgement:
    """Return the judgement of the seat's decision. The fitter passes forecasters of its own."""
    kind = _BY_GAME.get(game_of(view.position.rules).name, LayingJudgement)
    return kind(view, forecasters)
