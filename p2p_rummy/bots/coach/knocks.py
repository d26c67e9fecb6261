"""Why a player of Gin knocks, or plays on."""

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.gin import ForGin, MayKnock, WouldBeVoid
from p2p_rummy.bots.coach.deciding import completed
from p2p_rummy.bots.coach.uses import Uses, without
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.rules.cards import PACK, Card
from p2p_rummy.rules.moves import Move

_EARLY_TURNS = 6  # A knock is seldom undercut before the other player has had so many turns.
_FEW_OUTS = 2


def why_knock(judgement: Judgement, uses: Uses, best: Option, playing_on: Option) -> list[Claim]:
    """Say why the seat knocks, where the rival `playing_on` only discards."""
    knock = _may_knock(uses, best.moves[0], is_advised=True)
    if not playing_on.features:
        return [WouldBeVoid(), knock]
    gin = _for_gin(uses, playing_on.moves[0].from_hand[0], is_worth_waiting=False)
    claims: list[Claim] = [knock, gin] if gin.still_out <= _FEW_OUTS else [knock]
    return completed(judgement, best, playing_on, claims)


def why_play_on(judgement: Judgement, uses: Uses, best: Option, knocking: Option) -> list[Claim]:
    """Say why the seat only discards, where the rival `knocking` knocks."""
    gin = _for_gin(uses, best.moves[0].from_hand[0], is_worth_waiting=True)
    knock = _may_knock(uses, knocking.moves[0], is_advised=False)
    claims: list[Claim] = [gin] if gin.still_out and best.features else []
    if knock.turns >= _EARLY_TURNS:
        claims.append(knock)
    return completed(judgement, best, knocking, claims)


def _may_knock(uses: Uses, knock: Move, is_advised: bool) -> MayKnock:
    view = uses.view
    (other,) = view.others
    deadwood = uses.rules.worth(view.after(knock).hand)
    return MayKnock(deadwood, other, len(view.threw(other)), is_advised)


def _for_gin(uses: Uses, thrown: Card, is_worth_waiting: bool) -> ForGin:
    hand = without(uses.view.hand, thrown)

    def gives_gin(card: Card) -> bool:
        return any(not uses.deadwood(without((*hand, card), other)) for other in hand)

    wanted = tuple(card for card in PACK if card not in uses.view.hand and gives_gin(card))
    if is_worth_waiting:
        wanted = tuple(card for card in wanted if uses.out[card])
    return ForGin(thrown, wanted, uses.copies_out(wanted), is_worth_waiting)
