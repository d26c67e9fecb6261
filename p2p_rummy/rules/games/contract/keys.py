"""The house rules of Contract Rummy, and those that one of its deals can have of its own."""

import re
from typing import Annotated, Literal

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.games.contract.flaws import DealsNotTables, NotAContractMeld
from p2p_rummy.rules.keys import values
from p2p_rummy.rules.keys.declaration import Declared, HouseRule, declared
from p2p_rummy.rules.keys.shared import BONUSES, BUYS, CARDS_EACH, HAND_SIZES
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import TABLE_SIZES, Contract, Deal, Need
from p2p_rummy.text import clean

MAX_DEALS = 20
MAX_CONTRACT_MELDS = 6


def read_contract(value: object, key: str) -> tuple[Need, ...]:
    needs = []
    for part in values.words(value, key).strip().rstrip(",").split(","):
        match = re.fullmatch(r"(set|run) ?(?:of )?([0-9]{1,3})", " ".join(part.lower().split()))
        if not match:
            raise RulesError(NotAContractMeld(clean(part, 30)))
        needs.append(Need("set" if match[1] == "set" else "run", int(match[2])))
    return tuple(needs)


def write_contract(contract: tuple[Need, ...]) -> str:
    return ", ".join(f"{need.kind} {need.size}" for need in contract)  # no words


class DealKeys(Declared, frozen=True):
    """Each deal has these keys of its own.

    Where a key is None, or a file does not state the deal's `may_i`, the table's rule holds.
    """

    # fmt: off
    cards: Annotated[int, HouseRule(HAND_SIZES, offers=CARDS_EACH)]
    contract: Annotated[tuple[Need, ...], HouseRule(reads=read_contract, writes=write_contract)]
    may_i: Annotated[bool, HouseRule(offers=(None, True, False))]
    all_at_once: Annotated[bool, HouseRule(default=False, offers=(False, True))]
    may_i_limit: Annotated[int | None, HouseRule((0, 99), since=2, offers=(None, *BUYS))] = None
    going_out_bonus: Annotated[int | None, HouseRule(
        (0, 1000), since=2, offers=(None, *BONUSES))] = None
    # fmt: on

    def under(self, rules: Rules) -> Deal:
        """Return the deal, with the table's rules for whatever it leaves open."""
        limit = rules.may_i_limit if self.may_i_limit is None else self.may_i_limit
        return Deal(
            cards=(self.cards,) * len(TABLE_SIZES),
            buys=(limit or None) if self.may_i else 0,
            bonus=rules.going_out_bonus if self.going_out_bonus is None else self.going_out_bonus,
            contract=self.to_lay,
        )

    @property
    def to_lay(self) -> Contract:
        return Contract(self.contract, self.all_at_once)

    def cards_to_buy(self, rules: Rules) -> int:
        """Count by how many cards a hand, after its draw, is too small for the contract."""
        return max(rules.cards_to_go_down(self.to_lay) - self.cards - 1, 0)


def _read_deals(value: object, key: str) -> list[dict[str, object]]:
    if not isinstance(value, list):
        raise RulesError(DealsNotTables())
    known = declared(DealKeys)
    tables = [values.table(deal, known, n) for n, deal in enumerate(value, 1)]
    return [{key: known[key].read(item, key) for key, item in deal.items()} for deal in tables]


class ContractKeys(Rules, frozen=True, kw_only=True):
    # fmt: off
    deals: Annotated[tuple[DealKeys, ...], HouseRule(
        default=(), after="further_melds", strict=True, reads=_read_deals)]
    slide: Annotated[bool, HouseRule(since=2, after="freed_wild", needs="has_wilds")] = True
    go_down_turn: Annotated[Literal["contract only", "longer melds", "anything"], HouseRule(
        since=2, after="discard_wilds", common=True)] = "contract only"
    same_suit_runs: Annotated[Literal["not following on", "any", "gap of 2", "never"], HouseRule(
        since=2, after="discard_wilds")] = "not following on"
    stay_until_down: Annotated[bool, HouseRule(since=2, after="next_dealer", common=True)] = False
    # fmt: on
