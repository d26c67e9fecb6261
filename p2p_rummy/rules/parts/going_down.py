"""The checks on the first melds which a seat lays: that they are its contract, or open."""

from collections.abc import Sequence
from itertools import combinations

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import spell
from p2p_rummy.rules.limits import runs_clash
from p2p_rummy.rules.melds import Meld, face_values
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import Contract, Need, Opening
from p2p_rummy.text import Phrase, count, listing

# The limit bounds the work, since every choice of the contract's melds from among them is tried.
_MAX_MELDS_AT_ONCE = 12
_CLASHES = {
    "not following on": "follow on. Two runs in one suit need a gap, or must overlap.",
    "gap of 2": "are too close. At this table two runs in one suit need two ranks between them.",
    "never": "are in one suit. At this table the runs of a contract are in different suits.",
}


def check_contract(laid: Sequence[Meld], contract: Contract, rules: Rules, cards_left: int) -> None:
    longer = contract.all_at_once or rules.terms.longer_contract
    further = rules.terms.lays_on_at_once and rules.further_melds and not contract.all_at_once
    if further and len(laid) > _MAX_MELDS_AT_ONCE:
        raise IllegalMove("Lay the contract first, and then the other melds.")
    choices = combinations(laid, len(contract.needs)) if further else [laid]
    fitting = [melds for melds in choices if _fit(melds, contract, longer)]
    if not fitting:
        offered = listing(f"a {need.kind} of {need.size}" for need in _sizes(laid))
        exactly = "" if contract.all_at_once else "at least " if longer else "exactly "
        raise IllegalMove(f"The contract is {exactly}{contract}. That is {offered}.")
    if contract.all_at_once and cards_left:
        raise IllegalMove(
            "In this deal the whole hand goes down at once. "
            f"That leaves {count(cards_left, 'card')}."
        )
    if all(_clash(melds, rules) for melds in fitting):
        raise IllegalMove(_clash(fitting[0], rules))


def check_opening(laid: Sequence[Meld], opening: Opening, rules: Rules) -> None:
    points = sum(sum(face_values(meld, rules)) for meld in laid)
    if points < opening.points:
        raise IllegalMove(
            f"That counts {count(points, 'point')}, and you need {opening.points} to open: "
            f"{opening.points - points} more."
        )
    pure = (meld for meld in laid if not any(card.wild for card in meld.cards))
    if opening.pure and not any(meld.kind in opening.pure for meld in pure):
        raise IllegalMove(
            f"That counts {count(points, 'point')}, but to open you need {opening.pure_meld}."
        )


def _sizes(melds: Sequence[Meld]) -> list[Need]:
    return sorted(Need(meld.kind, len(meld.cards)) for meld in melds)


def _fit(melds: Sequence[Meld], contract: Contract, longer: bool) -> bool:
    return len(melds) == len(contract.needs) and all(
        got == need or (longer and got.kind == need.kind and got.size > need.size)
        for got, need in zip(_sizes(melds), sorted(contract.needs), strict=True)
    )


def _clash(melds: Sequence[Meld], rules: Rules) -> str:
    """Say why two of these runs may not share their suit, or return "" if no two clash."""
    for one, other in combinations(sorted(meld for meld in melds if meld.kind == "run"), 2):
        if one.suit == other.suit and runs_clash(one.places, other.places, rules):
            clash = _CLASHES[rules.terms.same_suit_runs]
            return Phrase(spell(one.cards), " and ", spell(other.cards), f" {clash}")
    return ""
