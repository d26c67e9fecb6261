"""The claims that make up the reason for a move."""

from collections.abc import Sequence

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.gin import WouldBeVoid
from p2p_rummy.bots.coach.claims.turn import Close, OnBalance
from p2p_rummy.bots.coach.deciding import completed
from p2p_rummy.bots.coach.discards import why_discard
from p2p_rummy.bots.coach.draws import why_buy, why_leave, why_pass
from p2p_rummy.bots.coach.games import Coach, coach_for
from p2p_rummy.bots.coach.knocks import why_knock
from p2p_rummy.bots.coach.lays import why_lay
from p2p_rummy.bots.coach.uses import Uses
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.bots.sharp import Sharp
from p2p_rummy.rules.moves import Discard, Laying, MayI, Move, Take
from p2p_rummy.rules.view import View


def claims_for(judgement: Judgement, best: Option, rivals: Sequence[Option]) -> list[Claim]:
    """Say why `best` beats the rivals, and how its turn goes on. The best rival is first."""
    view, move = judgement.view, best.moves[0]
    uses, then = Uses(view), _rest_of_the_turn(view, move)
    coach = coach_for(view)
    if view.phase == "offer":
        return (why_buy if isinstance(move, MayI) else why_pass)(judgement, uses, best, rivals[0])
    if view.phase != "play" and not isinstance(move, Take):
        return why_leave(judgement, uses, best, rivals)
    end = tactics.after_all(view, (move, *then))
    if not end.hand:
        claims: list[Claim] = [coach.going_out]
    elif isinstance(move, Take):
        claims = coach.why_take(uses, move, then)
        claims = completed(judgement, best, rivals[0], claims) if rivals else claims
    elif isinstance(move, Laying):
        claims = why_lay(judgement, uses, best, rivals, then)
    else:
        claims = _why_end_the_turn(coach, judgement, uses, best, rivals)
    return [*claims, coach.plan(view.after(move), then)] if then else claims


def _why_end_the_turn(
    coach: Coach, judgement: Judgement, uses: Uses, best: Option, rivals: Sequence[Option]
) -> list[Claim]:
    """Say why the seat discards this card and lays nothing first, or why it knocks."""
    discards = [rival for rival in rivals if isinstance(rival.moves[0], Discard)]
    others = [rival for rival in rivals if not isinstance(rival.moves[0], Discard)]
    if not isinstance(best.moves[0], Discard):
        if discards:
            return why_knock(judgement, uses, best, discards[0])
        return completed(judgement, best, others[0], [])
    if not best.features and not others:
        return [WouldBeVoid()]
    if not others:
        return why_discard(judgement, uses, best, discards, coach.cheaper)
    holding = coach.why_only_discard(judgement, uses, best, others[0])
    # Not to lay is the greater surprise, so the card gets only its first fact.
    card: list[Claim] = []
    if discards and best.features:
        card = why_discard(judgement, uses, best, discards, coach.cheaper)[:1]
    return [*(claim for claim in card if not isinstance(claim, Close | OnBalance)), *holding]


def _rest_of_the_turn(view: View, move: Move) -> tuple[Move, ...]:
    """Return the hints that would follow this one in the same turn, by asking for each of them."""
    moves: list[Move] = []
    if isinstance(move, Take | Laying):
        view = view.after(move)
        while view.phase == "play":
            moves.append(Sharp().move(view))
            view = view.after(moves[-1])
    return tuple(moves)
