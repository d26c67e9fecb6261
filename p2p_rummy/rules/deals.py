"""One deal of Contract Rummy, and the house rules that it can have of its own."""

import re
from collections import Counter
from typing import Annotated, Literal

from msgspec import Struct

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.house import values
from p2p_rummy.rules.house.declaration import Declared, HouseRule, declared
from p2p_rummy.text import clean, listing

MAX_CONTRACT_MELDS = 6
HAND_SIZES = (1, 30)
NUMBER_WORDS = ("no", "a", "two", "three", "four", "five", "six")

Kind = Literal["set", "run"]


class Need(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """One meld of a contract."""

    kind: Kind
    size: int


def _read_contract(value: object, key: str) -> list[dict[str, object]]:
    needs = []
    for part in values.words(value, key).strip().rstrip(",").split(","):
        match = re.fullmatch(r"(set|run) ?(?:of )?([0-9]{1,3})", " ".join(part.lower().split()))
        if not match:
            raise RulesError(
                f"'{clean(part, 30)}' isn't a meld of a contract. "
                'Write it like this: contract = "set 3, run 4"'
            )
        needs.append({"kind": match[1], "size": int(match[2])})
    return needs


def _write_contract(contract: tuple[Need, ...]) -> str:
    return ", ".join(f"{need.kind} {need.size}" for need in contract)


class Deal(Declared, frozen=True):
    cards: Annotated[int, HouseRule(HAND_SIZES)]
    contract: Annotated[tuple[Need, ...], HouseRule(reads=_read_contract, writes=_write_contract)]
    may_i: Annotated[bool, HouseRule()]  # the table's, unless the deal states it
    all_at_once: Annotated[bool, HouseRule(default=False)]

    @property
    def size(self) -> int:
        return sum(need.size for need in self.contract)

    def describe(self) -> str:
        """'two sets of 3 and a run of 4'."""
        return listing(
            f"{NUMBER_WORDS[n]} {need.kind}{'s' if n > 1 else ''} of {need.size}"
            for need, n in Counter(self.contract).items()
        )

    def check(self, longest_run: int, keeps_a_card: bool) -> None:
        self.check_ranges()
        if not 1 <= len(self.contract) <= MAX_CONTRACT_MELDS:
            raise RulesError(f"a contract has 1 to {MAX_CONTRACT_MELDS} melds.")
        for need in self.contract:
            if need.size < 3:
                raise RulesError(f"a {need.kind} has at least 3 cards.")
            if need.kind == "run" and need.size > longest_run:
                raise RulesError(f"a run has at most {longest_run} cards.")
        if self.size + keeps_a_card > self.cards + 1:
            raise RulesError(
                f"the contract takes {self.size} cards{' and a discard' if keeps_a_card else ''}, "
                f"but a hand holds only {self.cards + 1} after the draw. "
                "Deal more cards, or make the contract smaller."
            )


def read_deals(value: object, key: str) -> list[dict[str, object]]:
    if not isinstance(value, list):
        raise RulesError("Start each deal with a line of its own: [[deals]]")
    known = declared(Deal)
    tables = [values.table(deal, known, f"deal {n}") for n, deal in enumerate(value, 1)]
    return [{key: known[key].read(item, key) for key, item in deal.items()} for deal in tables]
