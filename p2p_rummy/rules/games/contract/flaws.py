"""Why the deals of a rule set can't be read, or can't be played."""

from p2p_rummy.rules.keys.flaws import RulesFlaw
from p2p_rummy.rules.terms import MeldKind, Setup


class DealsFlaw(RulesFlaw, frozen=True):
    worded_in = "house.games.contract.flaws"


class DealsNotTables(DealsFlaw, frozen=True):
    pass


class NotAContractMeld(DealsFlaw, frozen=True):
    given: str


class NoDeals(DealsFlaw, frozen=True):
    pass


class TooManyDeals(DealsFlaw, frozen=True):
    most: int
    deals: int


class CardsDealtByPlayers(DealsFlaw, frozen=True):
    pass


class CardsDealtBesideDeals(DealsFlaw, frozen=True):
    pass


class DealFlaw(DealsFlaw, frozen=True):
    deal: int


class DealLacksKey(DealFlaw, frozen=True):
    key: str


class WrongNumberOfMelds(DealFlaw, frozen=True):
    most: int


class NeedUnderThree(DealFlaw, frozen=True):
    kind: MeldKind


class NeedOverLongestRun(DealFlaw, frozen=True):
    aces: str
    longest: int


class NeedUnderShortestRun(DealFlaw, frozen=True):
    size: int
    shortest: int


class RunsOutnumberSuits(DealFlaw, frozen=True):
    same_suit_runs: str


class ContractOverHand(DealFlaw, frozen=True):
    size: int
    with_discard: bool
    held: int  # After the draw
    buys: int
    bought: int  # The cards that all those buys add


class ContractOverDeck(DealFlaw, frozen=True):
    size: int
    players: int


class NeedOverLargestSet(DealFlaw, frozen=True):
    size: int
    setup: Setup
    limits: tuple[str, ...]  # The keys that keep sets small


class HandOverContract(DealFlaw, frozen=True):
    """The whole hand must go down at once, and the melds have no room for it."""

    cards: int
    room: int
    limits: tuple[str, ...]
