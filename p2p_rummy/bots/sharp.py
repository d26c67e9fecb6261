"""The strongest bot. It makes the move that is worth the most for winning the game."""

from p2p_rummy.bots.judgement.games import judgement_of
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View


class Sharp:
    def move(self, view: View) -> Move:
        return judgement_of(view).options()[0].moves[0]
