"""Why cards are laid now, or are held back."""

from collections.abc import Sequence

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.hand import Fits
from p2p_rummy.bots.coach.claims.players import Exposes
from p2p_rummy.bots.coach.claims.points import Doubles, Opens, Scores, Sheds, WouldLoseTheGame
from p2p_rummy.bots.coach.claims.turn import HasTheContract, WildIsFreed
from p2p_rummy.bots.coach.deciding import at_the_target, completed, deciding_factors, threat
from p2p_rummy.bots.coach.uses import Uses, without
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.rules.cards import PACK
from p2p_rummy.rules.melds import face_values
from p2p_rummy.rules.moves import Add, Discard, Move, Swap
from p2p_rummy.rules.view import View


def why_lay(
    judgement: Judgement, uses: Uses, best: Option, rivals: Sequence[Option], then: Sequence[Move]
) -> list[Claim]:
    """Say why the first move of `best` lays cards now. `then` has the moves that follow it."""
    view, move = uses.view, best.moves[0]
    if view.position.freed:
        return [WildIsFreed()]
    if isinstance(move, Swap):
        return [Fits(move.card, move.meld, True, False, "gains")]
    if uses.is_building:
        return [HasTheContract()]
    claims: list[Claim] = [*what_it_lays(view, move)]
    holding = [rival for rival in rivals if isinstance(rival.moves[0], Discard)][:1]
    if not holding:
        return claims
    is_score = "score" in deciding_factors(judgement, best, holding[0])
    danger = (at_the_target(view, (move, *then), holding[0]) if is_score else []) or threat(view)
    return completed(judgement, best, holding[0], [*claims, *danger])


def what_it_lays(view: View, move: Move) -> list[Claim]:
    """Say what a move that lays cards gains at once."""
    rules, after = view.position.rules, view.after(move)
    if (opening := rules.terms.opening) and not view.is_down(view.seat):
        melds = after.position.melds[len(view.position.melds) :]
        return [Opens(sum(sum(face_values(meld, rules)) for meld in melds), opening.points)]
    fits: list[Claim] = []
    if isinstance(move, Add) and len(move.cards) == 1:
        fits.append(Fits(move.from_hand[0], move.meld, False, False, "gains"))
    if view.points_laid is not None:
        return [*fits, Scores(after.laid(view.seat) - view.laid(view.seat))]
    return [*fits, Sheds(move.from_hand, rules.worth(move.from_hand))]


def why_hold(judgement: Judgement, uses: Uses, best: Option, laying: Option) -> list[Claim]:
    """Say why `best` lays nothing, where the rival `laying` does."""
    view = uses.view
    if not laying.features:
        return completed(judgement, best, laying, _loses_the_game(view, laying))
    factors = deciding_factors(judgement, best, laying)
    if best.features and best.features.stage is not laying.features.stage:
        # The two can't be compared input by input. What is laid can only help the others.
        factors.append("exposure")
    claims: list[Claim] = []
    for factor in factors:
        if factor == "score" and uses.rules.all_in_one_turn_doubles and not view.is_down(view.seat):
            claims = [Doubles(len(tactics.after_all(view, view.lays[0]).hand))]
        elif factor == "exposure":
            claims = [*_exposes(uses, laying)]
        elif factor == "progress":
            claims = _has_another_use(uses, best, laying)
        if claims:
            break
    return completed(judgement, best, laying, claims)


def _loses_the_game(view: View, going_out: Option) -> list[Claim]:
    if view.points_laid is None:
        return []
    end = tactics.after_all(view, going_out.moves)
    totals = {seat: view.scores[seat - 1] + end.laid(seat) for seat in (view.seat, *view.others)}
    leader = max(view.others, key=totals.__getitem__)
    is_ahead = totals[leader] > totals[view.seat]
    return [WouldLoseTheGame(leader, totals[leader], totals[view.seat])] if is_ahead else []


def _exposes(uses: Uses, laying: Option) -> list[Exposes]:
    view, move = uses.view, laying.moves[0]
    after = view.after(move)
    known = {card: seat for seat in view.others for card in view.position.cards(seat)}
    wanted = tuple(
        card
        for card in PACK
        if (uses.out[card] or card in known) and not uses.rules.is_wild(card)
        if any(tactics.lay_offs_of(after, card)) and not any(tactics.lay_offs_of(view, card))
    )
    held = next(((known[card], card) for card in wanted if card in known), None)
    return [Exposes(move.from_hand, wanted, uses.copies_out(wanted), held)] if wanted else []


def _has_another_use(uses: Uses, best: Option, laying: Option) -> list[Claim]:
    """Find a start of a meld between a card that is held back and one that can't be laid."""
    view = uses.view
    stuck = without(tactics.after_all(view, view.lays[0]).hand, *best.moves[0].from_hand)
    kept = without(view.hand, *best.moves[0].from_hand)
    for card in laying.moves[0].from_hand:
        if card in kept and (start := uses.best_start((*stuck, card))) and card in start.cards:
            return [start]
    return []
