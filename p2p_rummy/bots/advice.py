"""A hint: the best move, and the reason for which the judgement prefers it."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import mean

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.options import Judgement, Option, can_judge
from p2p_rummy.bots.steady import Steady
from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.moves import Discard, Down, MayI, Move, Pass, Swap, Take
from p2p_rummy.rules.view import View
from p2p_rummy.text import Phrase, count, separated

_RIVALS_WEIGHED = 4


def advise(view: View) -> tuple[Move, str]:
    """Return the best move, and the reason for it."""
    if not can_judge(view.position.rules):
        move = Steady().move(view)
        return move, _plain_reason(view, move)
    judgement = Judgement(view)
    best, *others = judgement.options()
    rivals = [other for other in others if other.moves[0] != best.moves[0]]
    return best.moves[0], reason(judgement, best, rivals)


@lru_cache(maxsize=1)  # The screen asks at every repaint.
def best_down(view: View) -> Down | None:
    """Return the melds that this seat could lay now, or None if it can lay none.

    If there are several ways to make the contract, choose the one that a hint would give.
    """
    move = tactics.going_down(view) if tactics.may_lay_now(view) else None
    if move and view.position.contract_to_make(view.seat):
        hinted = Judgement(view).options()[0].moves[0]
        return hinted if isinstance(hinted, Down) else move
    return move


def reason(judgement: Judgement, best: Option, rivals: Sequence[Option]) -> str:
    """Say why `best` is better than the rivals, in words that can follow "because"."""
    view, move = judgement.view, best.moves[0]
    if not best.features:
        if isinstance(move, Take):
            return Phrase(view.top, " lets you go out in this turn")
        last = len(best.moves) == 1
        return "that is all you hold, so you go out" if last else "you can go out in this turn"
    if view.phase == "offer":
        return _why_buy(judgement, best, rivals)
    if view.phase != "play":
        return _why_take(judgement, best, rivals) if rivals else _why_no_choice(view)
    if view.position.freed:
        return "the wild that you freed must be laid in this turn"
    if isinstance(move, Swap):
        return "you get the wild, which fits anywhere"
    if isinstance(move, Discard):
        laying = [rival for rival in rivals if not isinstance(rival.moves[0], Discard)]
        throwing = [rival for rival in rivals if rival not in laying][:_RIVALS_WEIGHED]
        whys = (
            [_why_discard(judgement, best, throwing, move.card)] if throwing or not laying else []
        )
        return separated(
            [*whys, *(_why_hold(judgement, best, way) for way in laying[:1])], ", and "
        )
    if view.position.contract_to_make(view.seat):
        is_a_choice = len(rivals) == 1 and isinstance(rivals[0].moves[0], Down)
        return "that way leaves you the better cards" if is_a_choice else "you have the contract"
    holding = [rival for rival in rivals if isinstance(rival.moves[0], Discard)][:1]
    return {
        "points": "every card that you lay is one fewer to be caught with",
        "gift": "that leaves you a safer discard",
        "openings": "that gives the others less to lay off",
    }.get(judgement.deciding_factor(best, holding or rivals), "that brings you nearer to going out")


def _plain_reason(view: View, move: Move) -> str:
    """Give the rule of thumb by which `steady` makes this move."""
    if isinstance(move, Discard):
        return "it goes least well with your other cards"
    if isinstance(move, Take | MayI):
        return "you gain by laying it" if move.from_hand else "it goes with your cards"
    if view.phase != "play":
        return "no discard does enough for you"
    if isinstance(move, Swap):
        return "you get the wild, which fits anywhere"
    return "you can end the hand now" if move in view.offers else "it gets cards out of your hand"


def _why_no_choice(view: View) -> str:
    return "you are down, so you draw from the stock" if view.top else "there is no discard to take"


def _why_take(judgement: Judgement, best: Option, rivals: Sequence[Option]) -> str:
    view, move, discard = judgement.view, best.moves[0], best.moves[-1]
    if not isinstance(move, Take):
        if best.worth < rivals[0].worth:
            return Phrase(view.top, " lets you lay nothing more, and the hand may soon be blocked")
        if gain := _gain(view):
            return Phrase(view.top, f" {gain}, but a card from the stock is likely to do more")
        return Phrase("a card from the stock is likely to do more for you than ", view.top)
    if tactics.gains_by_taking(view):
        if view.position.contract_to_make(view.seat):
            return Phrase(view.top, " completes your contract")
        return Phrase(view.top, " lets you lay more cards")
    if judgement.deciding_factor(best, rivals) == "points":
        return Phrase(
            "you can throw ", discard.from_hand[0], " in its place, and hold fewer points"
        )
    return Phrase(
        view.top, f" {_gain(view) or 'does more for your hand than a stock card is likely to'}"
    )


def _why_buy(judgement: Judgement, best: Option, rivals: Sequence[Option]) -> str:
    view, gain = judgement.view, _gain(judgement.view)
    if isinstance(best.moves[0], MayI):
        if tactics.must_buy(view):
            return "your hand is too small for the contract until you buy"
        return Phrase(view.top, f" {gain}") if gain else "more cards give you more ways to meld"
    assert isinstance(best.moves[0], Pass)
    if best.worth < rivals[0].worth:
        return "every card that you hold has to go down in the end"
    cost = "too many points to be caught with"
    if judgement.deciding_factor(best, rivals) != "points":
        cost = "more to get rid of"
    return Phrase(
        view.top, f" {f'{gain}, but' if gain else 'does little for you, and'} it means {cost}"
    )


def _gain(view: View) -> str:
    """Say what the top discard would plainly do for the hand, or return "" if nothing."""
    assert view.top
    if plan := tactics.progress(view, (*view.hand, view.top)):
        if not tactics.comes_nearer(view):
            return ""
        short = f"leaves you only {count(plan.missing, 'card')} short of the contract"
        return short if plan.missing else "completes your contract"
    if tactics.fits_table(view, view.top):
        return "fits a meld on the table"
    now, then = (tactics.melding(view, hand).left for hand in (view.hand, (*view.hand, view.top)))
    return "makes a meld with your cards" if len(then) < len(now) else ""


def _why_hold(judgement: Judgement, best: Option, laying: Option) -> str:
    kept = spell(laying.moves[0].from_hand)
    if judgement.deciding_factor(best, [laying]) == "openings":
        return Phrase(kept, " on the table would help the others")
    return Phrase(kept, " can be laid later, and is of more use in your hand")


def _why_discard(judgement: Judgement, best: Option, rivals: Sequence[Option], card: Card) -> str:
    view = judgement.view
    if not rivals:
        return "no other card can go"
    other = rivals[0].moves[0].from_hand[0] if len(rivals) == 1 else None
    factor = judgement.deciding_factor(best, rivals)
    points = view.position.rules.value(card)
    others = mean(view.position.rules.value(rival.moves[0].from_hand[0]) for rival in rivals)
    if factor == "points" and points > others:
        return f"it counts {count(points, 'point')} if you are caught with it"
    if factor == "gift":
        return Phrase(
            "it is less likely to help the next player than ", other or "your other spare cards"
        )
    aim = "your contract" if view.position.contract_to_make(view.seat) else "going out"
    return Phrase(f"it does less for {aim} than ", other) if other else f"it does little for {aim}"
