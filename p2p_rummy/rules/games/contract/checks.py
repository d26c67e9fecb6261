"""The checks that every contract of a rule set can be made."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import SUITS
from p2p_rummy.rules.games.contract.keys import (
    MAX_CONTRACT_MELDS,
    MAX_DEALS,
    ContractKeys,
    DealKeys,
)
from p2p_rummy.rules.terms import Setup
from p2p_rummy.text import count


def check_deals(rules: ContractKeys) -> None:
    """Refuse deals that no number of players could play."""
    if not rules.deals:
        raise RulesError("Contract Rummy needs at least one deal, and basic Rummy has none.")
    if rules.cards_dealt:
        raise RulesError("In Contract Rummy, each deal states its own number of cards.")
    if len(rules.deals) > MAX_DEALS:
        raise RulesError(f"A game has at most {MAX_DEALS} deals, not {len(rules.deals)}.")
    for number, deal in enumerate(rules.deals, 1):
        with _naming(number):
            _check_melds(rules, deal)
            _check_hand_size(rules, deal)


def check_deck(rules: ContractKeys, number: int, setup: Setup, players: int) -> None:
    """Refuse a deal whose contract this many players could not make from their deck."""
    with _naming(number):
        _check_deck(rules, rules.deals[number - 1], setup, players)


@contextmanager
def _naming(deal: int) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RulesError(f"Deal {deal}: {error}") from None


def _check_melds(rules: ContractKeys, deal: DealKeys) -> None:
    deal.check_ranges()
    if not 1 <= len(deal.contract) <= MAX_CONTRACT_MELDS:
        raise RulesError(f"a contract has 1 to {MAX_CONTRACT_MELDS} melds.")
    for need in deal.contract:
        if need.size < 3:
            raise RulesError(f"a {need.kind} has at least 3 cards.")
    runs = sorted((need.size for need in deal.contract if need.kind == "run"), reverse=True)
    if runs and runs[0] > rules.terms.longest_run:
        raise RulesError(
            f'with aces = "{rules.aces}" a run has at most {rules.terms.longest_run} cards. '
            "Make the contract smaller."
        )
    if runs and runs[-1] < rules.shortest_run:
        raise RulesError(
            f"the contract has a run of {runs[-1]}, but shortest_run is {rules.shortest_run}. "
            "Change one of the two."
        )
    if not _fit_the_suits(rules, runs):
        raise RulesError(
            f'with same_suit_runs = "{rules.same_suit_runs}", the runs of the contract don\'t fit '
            "in four suits. Change one of the two."
        )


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


def _check_hand_size(rules: ContractKeys, deal: DealKeys) -> None:
    buys, each = deal.under(rules).buys, 1 + rules.may_i_penalty_cards
    if buys is None or deal.cards_to_buy(rules) <= buys * each:
        return
    discard = " and a discard" if rules.must_keep_a_card(deal.to_lay) else ""
    bought = f"a may_i_limit of {buys} adds {buys * each}" if buys else "may_i is off"
    raise RulesError(
        f"the contract takes {deal.to_lay.size} cards{discard}, but a hand holds only "
        f"{deal.cards + 1} after the draw, and {bought}. Deal more cards, allow more May I's, or "
        "make the contract smaller."
    )


def _check_deck(rules: ContractKeys, deal: DealKeys, setup: Setup, players: int) -> None:
    largest, limits = _largest_set(rules, setup)
    for need in deal.contract:
        if need.kind == "set" and need.size > largest:
            raise RulesError(
                f"no set of {need.size} can be made from {count(setup.packs, 'pack')} and "
                f"{count(setup.jokers, 'joker')}{limits}. Add packs or jokers, or make the "
                "contract's set smaller."
            )
    others = (players - 1) * setup.cards
    if deal.cards_to_buy(rules) and others + rules.cards_to_go_down(deal.to_lay) + 1 > len(
        setup.deck
    ):
        raise RulesError(
            f"the contract takes {deal.to_lay.size} cards, and the packs have too few once "
            f"{players} players have been dealt theirs. Add a pack, or make the contract smaller."
        )
    longest = {"run": rules.terms.longest_run, "set": largest}
    most = sum(longest[need.kind] for need in deal.contract)
    # Version 1 accepted such a deal, though nobody can go out, and its logs must still verify.
    if deal.all_at_once and deal.cards + 1 > most and rules.first_version > 1:
        raise RulesError(
            f"all_at_once lays {deal.cards + 1} cards, but the contract's melds hold {most} at "
            f"most{limits}. Deal fewer cards, or add a meld."
        )


@lru_cache(maxsize=32)
def _largest_set(rules: ContractKeys, setup: Setup) -> tuple[int, str]:
    """Return the size of the largest set that can be laid, and words on the keys that limit it."""
    naturals = len(SUITS) * (setup.packs if rules.set_suits == "any" else 1)
    size = rules.largest_set(setup.packs) or naturals + sum(map(rules.is_wild, setup.deck))
    while size - naturals > rules.most_wilds(size):
        size -= 1
    keys = [key for key in ("set_suits", "wilds_in_meld") if key in rules.changed()]
    return size, f", under {' and '.join(keys)}" if keys else ""
