"""The house rules of Contract Rummy, and those that one of its deals can have of its own."""

import re
from typing import Annotated, Literal

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.keys import values
from p2p_rummy.rules.keys.declaration import Declared, HouseRule, declared, yes_or_no
from p2p_rummy.rules.keys.shared import BONUSES, BUYS, CARDS_EACH, HAND_SIZES
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import TABLE_SIZES, Contract, Deal, Need
from p2p_rummy.text import clean, count

MAX_DEALS = 20
MAX_CONTRACT_MELDS = 6


def read_contract(value: object, key: str) -> tuple[Need, ...]:
    needs = []
    for part in values.words(value, key).strip().rstrip(",").split(","):
        match = re.fullmatch(r"(set|run) ?(?:of )?([0-9]{1,3})", " ".join(part.lower().split()))
        if not match:
            raise RulesError(
                f"'{clean(part, 30)}' isn't a meld of a contract. "
                'Write it like this: contract = "set 3, run 4"'
            )
        needs.append(Need("set" if match[1] == "set" else "run", int(match[2])))
    return tuple(needs)


def _write_contract(contract: tuple[Need, ...]) -> str:
    return ", ".join(f"{need.kind} {need.size}" for need in contract)


class DealKeys(Declared, frozen=True):
    """Each deal has these keys of its own.

    Where a key is None, or a file does not state the deal's `may_i`, the table's rule holds.
    """

    # fmt: off
    cards: Annotated[int, HouseRule(
        HAND_SIZES, asks="How many cards each?", offers=CARDS_EACH)]
    contract: Annotated[tuple[Need, ...], HouseRule(reads=read_contract, writes=_write_contract)]
    may_i: Annotated[bool, HouseRule(
        asks="Can you buy in this deal?", offers={None: "as in others", True: "yes", False: "no"})]
    all_at_once: Annotated[bool, HouseRule(
        default=False, asks="Does the whole hand go at once?", offers={False: "no", True: "yes"})]
    may_i_limit: Annotated[int | None, HouseRule(
        (0, 99), since=2, asks="How many buys each?", offers={None: "as in others", **BUYS},
        says=lambda deal: f"{deal.may_i_limit or 'any number of'} May I's each")] = None
    going_out_bonus: Annotated[int | None, HouseRule(
        (0, 1000), since=2, asks="A bonus for going out?", offers={None: "as in others", **BONUSES},
        says=lambda deal: f"{count(deal.going_out_bonus, 'point')} off for going out")] = None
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
        raise RulesError("Start each deal with a line of its own: [[deals]]")
    known = declared(DealKeys)
    tables = [values.table(deal, known, f"deal {n}") for n, deal in enumerate(value, 1)]
    return [{key: known[key].read(item, key) for key, item in deal.items()} for deal in tables]


class ContractKeys(Rules, frozen=True, kw_only=True):
    # fmt: off
    deals: Annotated[tuple[DealKeys, ...], HouseRule(
        default=(), after="further_melds", strict=True, reads=_read_deals)]
    slide: Annotated[bool, HouseRule(
        since=2, after="freed_wild", needs="has_wilds", note="a wild moves to an end of its run",
        asks="Can a wild slide along its run?", answers=yes_or_no(
            "You may slide a wild: put its card in its place, and move it to either end of the "
            "run.", "Wilds don't slide."))] = True
    go_down_turn: Annotated[Literal["contract only", "longer melds", "anything"], HouseRule(
        since=2, after="discard_wilds", asks="What can you lay as you go down?", common=True,
        answers={
            "contract only": ("the contract", "Your first melds are exactly the contract, laid "
                              "together, and nothing else is laid in that turn."),
            "longer melds": ("longer melds", "Your first melds are the contract, laid together. "
                             "They may be longer, but nothing else is laid in that turn."),
            "anything": ("anything", "Your first melds are the contract, laid together. They may "
                         "be longer, and you may at once do all that later turns allow."),
        })] = "contract only"
    same_suit_runs: Annotated[Literal["not following on", "any", "gap of 2", "never"], HouseRule(
        since=2, after="discard_wilds", asks="Two runs of a contract in a suit?", answers={
            "not following on": (
                "not end to end", "Two runs of a contract in one suit may not follow on from each "
                "other."),
            "any": ("yes", "Two runs of a contract may be in one suit, even end to end."),
            "gap of 2": (
                "2 cards apart", "Two runs of a contract in one suit need two ranks between them."),
            "never": ("no", "The runs of a contract are all in different suits."),
        })] = "not following on"
    stay_until_down: Annotated[bool, HouseRule(
        since=2, after="next_dealer", under="The contracts", common=True,
        asks="Repeat a contract until down?", answers=yes_or_no(
            "If you are not down when a hand ends, you play the same contract again.",
            "Everyone moves on to the next contract together."))] = False
    # fmt: on
