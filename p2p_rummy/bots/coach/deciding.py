"""The search for what decided a choice: first among the factors, and then among the facts."""

from collections.abc import Callable, Sequence

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.players import Holds
from p2p_rummy.bots.coach.claims.points import WouldEndTheGame
from p2p_rummy.bots.coach.claims.turn import Close, OnBalance
from p2p_rummy.bots.judgement.features import Factor
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View

CLOSE = 0.03  # Two options are about as good if less than this many average cards lie between them.
_WEIGHTY = 0.25  # A factor decided a choice only if it gave at least this share of the margin.
_FEW_CARDS = 4

# Returns facts about one factor that favour the best option over a rival, if any.
Facts = Callable[[Factor, Option], Sequence[Claim]]


def is_close(judgement: Judgement, best: Option, rival: Option) -> bool:
    return not rival.is_ruled_out and abs(best.worth - rival.worth) < CLOSE * judgement.unit


def deciding_factors(judgement: Judgement, best: Option, rival: Option) -> list[Factor]:
    """List the factors that put `best` ahead of the rival, the weightiest first."""
    shares = judgement.factors(best, rival)
    least = max(_WEIGHTY * (best.worth - rival.worth), 0.0)
    return sorted((f for f in shares if shares[f] > least), key=shares.__getitem__, reverse=True)


def decided_by(
    judgement: Judgement, best: Option, rivals: Sequence[Option], facts: Facts
) -> list[Claim]:
    """Return any facts that put `best` ahead of the nearest rival that is clearly worse."""
    for rival in rivals:
        if not is_close(judgement, best, rival):
            for factor in deciding_factors(judgement, best, rival):
                if found := facts(factor, rival):
                    return list(found)
    return []


def completed(
    judgement: Judgement, best: Option, rival: Option, claims: Sequence[Claim]
) -> list[Claim]:
    """Add to the claims that the nearest rival is close, or else that there are no claims."""
    if is_close(judgement, best, rival):
        return [*claims, Close(rival.moves[0])]
    return [*claims] or [OnBalance(rival.moves[0])]


def threat(view: View) -> list[Holds]:
    """Return the claim about the player who is nearest to going out, if anyone is near."""
    near = [Holds(s, view.held(s)) for s in view.others if tactics.may_lay_off(view, s)]
    nearest = sorted(near, key=lambda holds: holds.cards)[:1]
    return [holds for holds in nearest if holds.cards <= _FEW_CARDS]


def at_the_target(view: View, advised: Sequence[Move], rival: Option) -> list[Claim]:
    """Return the claim that the points which the rival keeps would end the game, if that is so."""
    rules = view.position.rules
    if not (seat := game_of(rules).collector(view.position, view.seat)):
        return []
    ends = (tactics.after_all(view, moves) for moves in (advised, rival.moves))
    fewer, more = (rules.worth(end.hand) for end in ends)
    total, bonus = view.scores[seat - 1], 0 if seat == view.seat else rules.going_out_bonus
    if fewer < rules.target_score - total - bonus <= more:
        return [WouldEndTheGame(seat, seat == view.seat, total, rules.target_score, fewer, more)]
    return []
