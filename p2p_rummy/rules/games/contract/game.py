"""How Contract Rummy is dealt and scored, with everyone at one deal or each at their own."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.game import Game, Preset, SeatRecord
from p2p_rummy.rules.games.contract import checks, flaws
from p2p_rummy.rules.games.contract.keys import ContractKeys, DealKeys
from p2p_rummy.rules.keys.declaration import defaults
from p2p_rummy.rules.keys.flaws import NoSuchDeal
from p2p_rummy.rules.parts.counting import penalties
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import Deals
from p2p_rummy.rules.terms import Setup, Terms


class ContractRummy(Game):
    name = "contract"
    presets: ClassVar = {
        "contract": Preset(1),
        "classic": Preset(1),
        "shanghai": Preset(2),
        "liverpool": Preset(2),
        "may-i": Preset(2),
    }
    Keys = ContractKeys
    unused: ClassVar = {"target_score": "", "top_discard": ""}
    rules: ContractKeys

    @classmethod
    def playing(cls, rules: Any) -> Game:
        return Ladder(rules) if rules.stay_until_down else cls(rules)

    def terms(self) -> Terms:
        rules = self.rules
        versions = (2 if deal.cards_to_buy(rules) else deal.first_version for deal in rules.deals)
        return Terms(
            deals=tuple(deal.under(rules) for deal in rules.deals),
            longest_run=len(rules.places),
            lowest_wins=True,
            swap_when="down",
            wilds_slide=rules.slide,
            first_version=max(versions, default=1),
            longer_contract=rules.go_down_turn != "contract only",
            lays_on_at_once=rules.go_down_turn == "anything",
            same_suit_runs=rules.same_suit_runs,
        )

    def check(self) -> None:
        checks.check_deals(self.rules)

    def check_deck(self, number: int, setup: Setup, players: int) -> None:
        checks.check_deck(self.rules, number, setup, players)

    def check_deals(self, deals: Deals, each_their_own: bool) -> None:
        super().check_deals(deals, each_their_own)
        if (last := max(deals.values())) > len(self.rules.deals):
            raise RulesError(NoSuchDeal(last))

    def points(self, position: Position) -> dict[int, int]:
        return penalties(position)

    @property
    def hands(self) -> int | None:
        return len(self.rules.deals)

    def is_over(self, hands: int, records: Collection[SeatRecord]) -> bool:
        return hands >= len(self.rules.deals)

    @classmethod
    def complete(cls, settings: dict[str, Any], stated: Mapping[str, Any]) -> None:
        deals = settings["deals"]
        if deals and "cards_dealt" in stated:
            if len(set(settings["cards_dealt"])) != 1:
                raise RulesError(flaws.CardsDealtByPlayers())
            # cards_dealt overrides the numbers in a preset's deals, but not in the file's own.
            every = {"cards": settings["cards_dealt"][0]}
            deals = [every | deal if "deals" in stated else deal | every for deal in deals]
            settings["cards_dealt"] = []
        for number, deal in enumerate(deals, 1):
            for key in ("cards", "contract"):
                if key not in deal:
                    raise RulesError(flaws.DealLacksKey(number, key))
        usual = defaults(DealKeys) | {"may_i": settings["may_i"]}
        settings["deals"] = [usual | deal for deal in deals]

    def write(self, settings: dict[str, Any]) -> None:
        del settings["cards_dealt"]
        settings["deals"] = []
        for deal in self.rules.deals:
            stated = {key: rule.writes(getattr(deal, key)) for key, rule in deal.changed().items()}
            if deal.may_i == self.rules.may_i:
                del stated["may_i"]
            settings["deals"].append(stated)


class Ladder(ContractRummy):
    """In this variant, each player moves on to the next deal only by going down."""

    def check_deals(self, deals: Deals, each_their_own: bool) -> None:
        super().check_deals(deals, each_their_own=False)

    @property
    def hands(self) -> None:
        return None

    def next_deal(self, hands: int, record: SeatRecord) -> int:
        return record.downs + 1

    def is_over(self, hands: int, records: Collection[SeatRecord]) -> bool:
        return any(record.downs >= len(self.rules.deals) for record in records)

    def rank(self, record: SeatRecord) -> tuple[int, ...]:
        return -record.downs, record.score
