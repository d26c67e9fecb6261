"""The strongest bot. It makes the move that is worth the most points.

The values by which it judges were fitted in play against a league of other bots.
"""

from p2p_rummy.bots.judgement.options import Judgement, can_judge
from p2p_rummy.bots.steady import Steady
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View


class Sharp:
    def move(self, view: View) -> Move:
        if not can_judge(view.position.rules):
            return Steady().move(view)
        return Judgement(view).options()[0].moves[0]
