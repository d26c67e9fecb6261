"""The further limits that house rules put on a valid meld: its wilds, its suits and its length."""

from collections.abc import Sequence
from itertools import pairwise

from p2p_rummy.errors import Misfit
from p2p_rummy.rules.cards import KING, Laid
from p2p_rummy.rules.misfits import RunTooShort, SuitTwiceInNewSet, TooManyWilds, WildsTouch
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import MeldKind


def wilds_touch(run: Sequence[Laid]) -> bool:
    return any(one.wild and other.wild for one, other in pairwise(run))


def check_wilds(kind: MeldKind, cards: Sequence[Laid], rules: Rules) -> None:
    wilds, most = sum(laid.wild for laid in cards), rules.most_wilds(len(cards))
    if wilds > most:
        raise Misfit(TooManyWilds(tuple(cards), most))
    if kind == "run" and not rules.wilds_may_touch and wilds_touch(cards):
        raise Misfit(WildsTouch(tuple(cards)))


def check_new_meld(kind: MeldKind, cards: Sequence[Laid], rules: Rules) -> None:
    if kind == "run" and len(cards) < rules.shortest_run:
        raise Misfit(RunTooShort(tuple(cards), rules.shortest_run))
    check_wilds(kind, cards, rules)
    if kind == "set" and rules.set_suits == "different":
        naturals = [laid.card for laid in cards if not laid.wild]
        if twice := [card for card in naturals if naturals.count(card) > 1]:
            raise Misfit(SuitTwiceInNewSet(twice[0]))


def runs_clash(one: range, other: range, rules: Rules) -> bool:
    """Tell whether a contract is forbidden to have runs of one suit over these two ranges."""
    if rules.terms.same_suit_runs in ("any", "never"):
        return rules.terms.same_suit_runs == "never"
    low, high = (one, other) if one.start <= other.start else (other, one)
    between = high.start - low.stop  # below zero if the runs overlap
    if rules.turns_corner:
        between = min(between, low.start + KING - high.stop)
    return between < 2 if rules.terms.same_suit_runs == "gap of 2" else between == 0
