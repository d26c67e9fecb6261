"""A hint: the move that `sharp` would make, and the reason for it."""

from functools import lru_cache

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.reasons import claims_for
from p2p_rummy.bots.judgement.games import judgement_of
from p2p_rummy.bots.sharp import Sharp
from p2p_rummy.rules.moves import Down, Move
from p2p_rummy.rules.view import View


def advise(view: View) -> tuple[Move, list[Claim]]:
    """Return the best move, and the claims that make up its reason."""
    judgement = judgement_of(view)
    best, *others = judgement.options()
    rivals = [other for other in others if other.moves[0] != best.moves[0]]
    return best.moves[0], claims_for(judgement, best, rivals)


@lru_cache(maxsize=1)  # The screen asks at every repaint.
def best_down(view: View) -> Down | None:
    """Return the melds that this seat could lay now, or None if it can lay none.

    If there are several ways to make the contract, choose the one that a hint would give.
    """
    move = tactics.going_down(view) if tactics.may_lay_now(view) else None
    if move and view.position.contract_to_make(view.seat):
        hinted = Sharp().move(view)
        return hinted if isinstance(hinted, Down) else move
    return move
