"""The judgement that suits a view."""

from p2p_rummy.bots.judgement.gin.judgement import GinJudgement
from p2p_rummy.bots.judgement.laying.judgement import LayingJudgement
from p2p_rummy.bots.judgement.networks import shipped
from p2p_rummy.bots.judgement.options import Forecasters, Judgement
from p2p_rummy.rules.view import View


def judgement_of(view: View, forecasters: Forecasters = shipped) -> Judgement:
    """Return the judgement of the seat's decision. The fitter passes forecasters of its own."""
    kind = LayingJudgement if view.knock_limit is None else GinJudgement
    return kind(view, forecasters)
