"""The checks that every contract of a rule set can be made."""

from collections.abc import Sequence
from functools import lru_cache

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import SUITS
from p2p_rummy.rules.games.contract import flaws
from p2p_rummy.rules.games.contract.keys import (
    MAX_CONTRACT_MELDS,
    MAX_DEALS,
    ContractKeys,
    DealKeys,
)
from p2p_rummy.rules.terms import Setup


def check_deals(rules: ContractKeys) -> None:
    """Refuse deals that no number of players could play."""
    if not rules.deals:
        raise RulesError(flaws.NoDeals())
    if rules.cards_dealt:
        raise RulesError(flaws.CardsDealtBesideDeals())
    if len(rules.deals) > MAX_DEALS:
        raise RulesError(flaws.TooManyDeals(MAX_DEALS, len(rules.deals)))
    for number, deal in enumerate(rules.deals, 1):
        deal.check_ranges(number)
        _check_melds(rules, number, deal)
        _check_hand_size(rules, number, deal)


def _check_melds(rules: ContractKeys, number: int, deal: DealKeys) -> None:
    if not 1 <= len(deal.contract) <= MAX_CONTRACT_MELDS:
        raise RulesError(flaws.WrongNumberOfMelds(number, MAX_CONTRACT_MELDS))
    for need in deal.contract:
        if need.size < 3:
            raise RulesError(flaws.NeedUnderThree(number, need.kind))
    runs = sorted((need.size for need in deal.contract if need.kind == "run"), reverse=True)
    if runs and runs[0] > rules.terms.longest_run:
        raise RulesError(flaws.NeedOverLongestRun(number, rules.aces, rules.terms.longest_run))
    if runs and runs[-1] < rules.shortest_run:
        raise RulesError(flaws.NeedUnderShortestRun(number, runs[-1], rules.shortest_run))
    if not _fit_the_suits(rules, runs):
        raise RulesError(flaws.RunsOutnumberSuits(number, rules.same_suit_runs))


def _fit_the_suits(rules: ContractKeys, runs: Sequence[int]) -> bool:
    """Tell whether runs of these sizes fit in four suits, as far apart as the rules ask."""
    if rules.same_suit_runs != "gap of 2":
        return rules.same_suit_runs != "never" or len(runs) <= len(SUITS)

    def fit(runs: Sequence[int], used: tuple[int, ...]) -> bool:
        """Tell whether the runs fit, when `used` places of each suit are taken already.

        Each run is counted with a gap of two after it. The last run in a suit needs its gap only if
        runs go round the corner, so otherwise the suit has room for two more.
        """
        room = len(rules.places) + (0 if rules.turns_corner else 2)
        return not runs or any(
            fit(runs[1:], (*used[:at], taken + runs[0] + 2, *used[at + 1 :]))
            for at, taken in enumerate(used)
            if not taken or taken + runs[0] + 2 <= room
        )

    return fit(runs, (0,) * len(SUITS))


def _check_hand_size(rules: ContractKeys, number: int, deal: DealKeys) -> None:
    buys, each = deal.under(rules).buys, 1 + rules.may_i_penalty_cards
    if buys is not None and deal.cards_to_buy(rules) > buys * each:
        size, with_discard = deal.to_lay.size, rules.must_keep_a_card(deal.to_lay)
        raise RulesError(
            flaws.ContractOverHand(number, size, with_discard, deal.cards + 1, buys, buys * each)
        )


def check_deck(rules: ContractKeys, number: int, setup: Setup, players: int) -> None:
    """Refuse a deal whose contract this many players could not make from their deck."""
    deal = rules.deals[number - 1]
    largest, limits = _largest_set(rules, setup)
    for need in deal.contract:
        if need.kind == "set" and need.size > largest:
            raise RulesError(flaws.NeedOverLargestSet(number, need.size, setup, limits))
    needed = (players - 1) * setup.cards + rules.cards_to_go_down(deal.to_lay) + 1
    if deal.cards_to_buy(rules) and needed > len(setup.deck):
        raise RulesError(flaws.ContractOverDeck(number, deal.to_lay.size, players))
    longest = {"run": rules.terms.longest_run, "set": largest}
    most = sum(longest[need.kind] for need in deal.contract)
    # Version 1 accepted such a deal, though nobody can go out, and its logs must still verify.
    if deal.all_at_once and deal.cards + 1 > most and rules.first_version > 1:
        raise RulesError(flaws.HandOverContract(number, deal.cards + 1, most, limits))


@lru_cache(maxsize=32)
def _largest_set(rules: ContractKeys, setup: Setup) -> tuple[int, tuple[str, ...]]:
    """Return the size of the largest set that can be laid, and the keys that limit it."""
    naturals = len(SUITS) * (setup.packs if rules.set_suits == "any" else 1)
    size = rules.largest_set(setup.packs) or naturals + sum(map(rules.is_wild, setup.deck))
    while size - naturals > rules.most_wilds(size):
        size -= 1
    return size, tuple(key for key in ("set_suits", "wilds_in_meld") if key in rules.changed())
