"""Why a discard is taken, bought or left."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.hand import (
    Fits,
    FitsNothing,
    Nearer,
    Start,
    TooFew,
    Wild,
    WithThePile,
)
from p2p_rummy.bots.coach.claims.players import NobodyIsDown
from p2p_rummy.bots.coach.claims.points import Burden, Counts, Haul
from p2p_rummy.bots.coach.claims.turn import (
    AllAtOnce,
    BuysLeft,
    NothingToTake,
    Stalling,
    TakeIsBarred,
    TopWouldNotLay,
)
from p2p_rummy.bots.coach.deciding import completed, threat
from p2p_rummy.bots.coach.lays import what_it_lays
from p2p_rummy.bots.coach.uses import Uses, strength, without
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.moves import Discard, Down, Move, Take
from p2p_rummy.rules.view import View

_FEW_BUYS = 4


def why_take(uses: Uses, move: Take, then: Sequence[Move]) -> list[Claim]:
    """Say what the take gains. `then` has the moves that follow in this turn."""
    view, top, value = uses.view, uses.view.top, uses.rules.value
    assert top
    if not move.laying:
        thrown = then[-1].card if then and isinstance(then[-1], Discard) else None
        claims = gain(uses, top, thrown)
        if thrown and not claims and value(thrown) > value(top):
            return [Counts(thrown, value(thrown), top, value(top))]
        return claims
    if move.depth > 1:
        taken = view.after(move)
        laid = tactics.after_all(taken, taken.lays[0]).laid(view.seat) - view.laid(view.seat)
        return [Haul(move.depth, laid)]
    counts = view.points_laid is not None or view.position.opening_to_make(view.seat)
    return what_it_lays(view, move) if counts else gain(uses, top, None)


def gain(uses: Uses, top: Card, thrown: Card | None) -> list[Claim]:
    """Return what the top discard does for the hand, once `thrown` has gone."""
    hand = uses.view.hand
    kept = without((*hand, top), *filter(None, [thrown]))
    # A card with no other use may still start a second meld with one that is melded already.
    use = uses.of(top, kept) or max(uses.starts(top, kept), key=strength, default=None)
    now, then = uses.missing(hand), uses.missing((*hand, top))
    nearer = [Nearer(top, now, then)] if now is not None and then is not None and then < now else []
    if nearer and not then:
        return [*nearer]
    is_new = top not in hand or isinstance(use, Fits | Wild) or (use and use.cards.count(top) > 1)
    return [*nearer, replace(use, role="gains")] if use and is_new else [*nearer]


def why_leave(
    judgement: Judgement, uses: Uses, best: Option, rivals: Sequence[Option]
) -> list[Claim]:
    """Say why the seat takes no discard at the start of its turn."""
    view = uses.view
    if not rivals or not view.top:
        return [_why_no_take(view)]
    rival, take = rivals[0], rivals[0].moves[0]
    assert isinstance(take, Take)
    if rival.is_ruled_out and rival.worth > best.worth and tactics.is_stalling(view):
        rounds = view.position.rules.stalemate_rounds - view.idle_turns / (len(view.others) + 1)
        return [Stalling(math.ceil(rounds))]
    if take.laying:
        left = len(tactics.after_all(view, rival.moves).hand)
        claims: list[Claim] = (
            [Burden(left, len(view.hand), is_dig=True)] if left > len(view.hand) else []
        )
        claims = claims or _can_wait(view, take)
    else:
        claims = _little_use(uses, view.top)
        waiting = uses.best_start(view.hand)
        # The hand's own draws are a reason only if the discard is no answer to them.
        if (
            claims
            and waiting
            and view.top not in waiting.wanted
            and not isinstance(claims[0], Start)
        ):
            claims.append(replace(waiting, role="waits"))
    return completed(judgement, best, rival, claims)


def _can_wait(view: View, take: Take) -> list[Claim]:
    """Return the claim that the meld of a dig could as well be dug for later, if that is so."""
    if not game_of(view.position.rules).pile.is_spread or not isinstance(take.laying, Down):
        return []
    meld = [laid.card for laid in take.laying.melds[0]]
    own = without(meld, *view.position.discards[-take.depth :])
    return [WithThePile(own, without(meld, *own), could_dig_now=True)] if own else []


def _why_no_take(view: View) -> Claim:
    rules, is_down = view.position.rules, view.is_down(view.seat)
    if not view.top:
        return NothingToTake()
    must_lay = rules.top_discard == "must be played" or (
        game_of(rules).pile.is_spread and not view.stock_size
    )
    must_lay = must_lay or (rules.top_discard == "must be played until down" and not is_down)
    return TopWouldNotLay() if must_lay and view.position.can_take(view.seat) else TakeIsBarred()


def _little_use(uses: Uses, top: Card) -> list[Claim]:
    """Return a fact by which the top discard does little for the hand, if there is one."""
    hand = (*uses.view.hand, top)
    use, now, then = uses.of(top, hand), uses.missing(uses.view.hand), uses.missing(hand)
    if not use and (loose := uses.loose(top, hand)):
        return [loose]
    if now is not None and then is not None:
        return [Nearer(top, now, then)] if then == now else []
    if isinstance(use, Start):
        return [replace(use, role="forgoes")]
    return [] if use else [FitsNothing(top)] * (not uses.kinds)


def why_buy(judgement: Judgement, uses: Uses, best: Option, rival: Option) -> list[Claim]:
    view = uses.view
    assert view.top
    claims = gain(uses, view.top, None)
    if tactics.must_buy(view):
        return [TooFew(tactics.cards_to_buy(view)), *claims[:1]]
    missing = uses.missing(view.hand)
    if not claims and missing and not any(map(view.is_down, view.others)):
        claims = [NobodyIsDown(1 + uses.rules.may_i_penalty_cards, missing)]
    return completed(judgement, best, rival, claims)


def why_pass(judgement: Judgement, uses: Uses, best: Option, rival: Option) -> list[Claim]:
    """Say why the seat does not ask for the discard. A buy always has a cost, and so a reason."""
    view = uses.view
    assert view.top
    held = len(view.hand)
    burden = Burden(held + 1 + uses.rules.may_i_penalty_cards, held, is_dig=False)
    little = _little_use(uses, view.top)
    if view.all_at_once and rival.is_ruled_out:
        return [AllAtOnce(), burden]
    cost: Sequence[Claim] = [burden, *([] if little else threat(view))]
    if view.buys_left <= _FEW_BUYS and uses.is_building and not threat(view):
        cost = [BuysLeft(view.buys_left)]
    return completed(judgement, best, rival, [*little, *cost])
