"""The claims that make up the reason for a move."""

from collections.abc import Sequence

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.gin import HasGin, WouldBeVoid
from p2p_rummy.bots.coach.claims.turn import CanGoOut, Close, OnBalance, Then
from p2p_rummy.bots.coach.deciding import completed
from p2p_rummy.bots.coach.discards import why_discard
from p2p_rummy.bots.coach.draws import why_buy, why_leave, why_pass, why_take
from p2p_rummy.bots.coach.knocks import why_knock, why_play_on
from p2p_rummy.bots.coach.lays import why_hold, why_lay
from p2p_rummy.bots.coach.uses import Uses, without
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.bots.sharp import Sharp
from p2p_rummy.rules.moves import Discard, Laying, MayI, Move, Take
from p2p_rummy.rules.view import View


def claims_for(judgement: Judgement, best: Option, rivals: Sequence[Option]) -> list[Claim]:
    """Say why `best` beats the rivals, and how its turn goes on. The best rival is first."""
    view, move = judgement.view, best.moves[0]
    uses, then = Uses(view), _rest_of_the_turn(view, move)
    if view.phase == "offer":
        return (why_buy if isinstance(move, MayI) else why_pass)(judgement, uses, best, rivals[0])
    if view.phase != "play" and not isinstance(move, Take):
        return why_leave(judgement, uses, best, rivals)
    end = tactics.after_all(view, (move, *then))
    if not end.hand:
        claims: list[Claim] = [CanGoOut() if view.knock_limit is None else HasGin()]
    elif isinstance(move, Take):
        claims = why_take(judgement, uses, best, rivals, then)
    elif isinstance(move, Laying):
        claims = why_lay(judgement, uses, best, rivals, then)
    else:
        claims = _why_end_the_turn(judgement, uses, best, rivals)
    return [*claims, _plan(view.after(move), then)] if then else claims


def _why_end_the_turn(
    judgement: Judgement, uses: Uses, best: Option, rivals: Sequence[Option]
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
        return why_discard(judgement, uses, best, discards)
    why = why_hold if uses.view.knock_limit is None else why_play_on
    holding = why(judgement, uses, best, others[0])
    # Not to lay is the greater surprise, so the card gets only its first fact.
    card = why_discard(judgement, uses, best, discards)[:1] if discards and best.features else []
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


def _plan(view: View, moves: tuple[Move, ...]) -> Then:
    """Return the claim that tells the rest of the turn, and any cards that it holds back."""
    if view.knock_limit is not None:
        return Then(moves)
    fullest = [card for move in view.lays[0] for card in move.from_hand]
    kept = tactics.after_all(view, moves).hand
    held = without(fullest, *(card for move in moves for card in move.from_hand))
    return Then(moves, held if len(moves) == 1 and not without(held, *kept) else ())
