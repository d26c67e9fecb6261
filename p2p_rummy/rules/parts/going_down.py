"""The checks on the first melds which a seat lays: that they are its contract, or open."""

from collections.abc import Sequence
from itertools import combinations

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import refusals
from p2p_rummy.rules.limits import runs_clash
from p2p_rummy.rules.melds import Meld, face_values
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import Contract, Need, Opening

# The limit bounds the work, since every choice of the contract's melds from among them is tried.
_MAX_MELDS_AT_ONCE = 12


def check_contract(laid: Sequence[Meld], contract: Contract, rules: Rules, cards_left: int) -> None:
    longer = contract.all_at_once or rules.terms.longer_contract
    further = rules.terms.lays_on_at_once and rules.further_melds and not contract.all_at_once
    if further and len(laid) > _MAX_MELDS_AT_ONCE:
        raise IllegalMove(refusals.TooManyMeldsAtOnce())
    choices = combinations(laid, len(contract.needs)) if further else [laid]
    fitting = [melds for melds in choices if _fit(melds, contract, longer)]
    if not fitting:
        raise IllegalMove(refusals.NotTheContract(contract, tuple(_sizes(laid)), longer))
    if contract.all_at_once and cards_left:
        raise IllegalMove(refusals.NotTheWholeHand(cards_left))
    if (clash := _clash(fitting[0], rules)) and all(_clash(m, rules) for m in fitting[1:]):
        raise IllegalMove(clash)


def check_opening(laid: Sequence[Meld], opening: Opening, rules: Rules) -> None:
    points = sum(sum(face_values(meld, rules)) for meld in laid)
    if points < opening.points:
        raise IllegalMove(refusals.TooFewToOpen(points, opening.points))
    pure = (meld for meld in laid if not any(card.wild for card in meld.cards))
    if opening.pure and not any(meld.kind in opening.pure for meld in pure):
        raise IllegalMove(refusals.NoPureMeldToOpen(points, opening.pure_meld))


def _sizes(melds: Sequence[Meld]) -> list[Need]:
    return sorted(Need(meld.kind, len(meld.cards)) for meld in melds)


def _fit(melds: Sequence[Meld], contract: Contract, longer: bool) -> bool:
    return len(melds) == len(contract.needs) and all(
        got == need or (longer and got.kind == need.kind and got.size > need.size)
        for got, need in zip(_sizes(melds), sorted(contract.needs), strict=True)
    )


def _clash(melds: Sequence[Meld], rules: Rules) -> refusals.RunsClash | None:
    """Find two of these runs that may not share their suit."""
    for one, other in combinations(sorted(meld for meld in melds if meld.kind == "run"), 2):
        if one.suit == other.suit and runs_clash(one.places, other.places, rules):
            return refusals.RunsClash(one.cards, other.cards, rules.terms.same_suit_runs)
    return None
