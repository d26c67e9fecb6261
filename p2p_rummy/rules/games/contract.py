"""Contract Rummy: a fixed row of deals, each with its contract, and points count against you."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.games.game import Game
from p2p_rummy.text import count

if TYPE_CHECKING:
    from p2p_rummy.rules.ruleset import Rules

MAX_DEALS = 20


class Contract(Game):
    has_contracts = True
    wilds_slide = True
    lowest_wins = True
    hands: int
    scoring = "Everyone scores the cards left in their hand."
    goal = "The lowest total wins."

    def __init__(self, rules: "Rules") -> None:
        super().__init__(rules)
        self.longest_run = len(rules.places)
        self.hands = len(rules.deals)
        self.ending = f"After {count(self.hands, 'deal')} the lowest total wins."

    def check(self) -> None:
        if self.hands > MAX_DEALS:
            raise RulesError(f"A game has at most {MAX_DEALS} deals, not {self.hands}.")
        for number, deal in enumerate(self.rules.deals, 1):
            try:
                deal.check(self.longest_run, self.rules.must_keep_a_card(deal))
            except RulesError as error:
                raise RulesError(f"Deal {number}: {error}") from None

    def points(self, left: dict[int, int], went_out: int | None) -> dict[int, int]:
        return left

    def is_over(self, hands: int, scores: Iterable[int]) -> bool:
        return hands >= self.hands

    def heading(self, hand: int, most_hands: int) -> str:
        contract = self.rules.deals[hand - 1].describe()
        return f"Deal {hand} of {min(self.hands, most_hands)}: {contract}"

    def in_brief(self, deck: str) -> str:
        return f"{count(self.hands, 'deal')}, {deck}. Lowest score wins."

    def paragraphs(self, said: Mapping[str, str]) -> dict[str, list[str]]:
        later = f"In later turns you may lay off on anyone's meld. {said['further_melds']}"
        if self.rules.has_wilds:
            later += (
                " You may swap a wild, or slide it: put its card in its place, and move it to "
                "either end of the run."
            )
        first = (
            "Your first melds are exactly the contract, laid together, and nothing else is laid "
            "in that turn. Two of its runs in one suit may not follow on from each other."
        )
        deals = [said[f"deal {number}"] for number in range(1, self.hands + 1)]
        return {"The contracts": deals, "Going down": [first, later]}
