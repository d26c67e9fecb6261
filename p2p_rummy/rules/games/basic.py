"""Basic Rummy: lay what you like, and collect what the others are left with."""

from collections.abc import Collection, Mapping
from typing import Annotated, ClassVar

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import KING, full_deck
from p2p_rummy.rules.game import Game, SeatRecord
from p2p_rummy.rules.keys.declaration import HouseRule, numbers
from p2p_rummy.rules.parts.counting import bonus_of, left_in_hands
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import Terms


class BasicKeys(Rules, frozen=True, kw_only=True):
    # fmt: off
    target_score: Annotated[int, HouseRule(
        (1, 100_000), default=100, after="may_i_seconds",
        says=lambda rules: f"The first to reach {rules.target_score} wins.",
        asks="What score wins?", offers=numbers(50, 100, 150, 200, 250, 300, 500), common=True)]
    # fmt: on


class BasicRummy(Game):
    presets: ClassVar = {"basic": 1}
    Keys = BasicKeys
    rules: BasicKeys

    scoring = (
        "Whoever goes out collects the cards left in the other hands; if blocked, nobody does."
    )

    def terms(self) -> Terms:
        return Terms(deals=(self.rules.usual_deal,), longest_run=KING, largest_set=4)

    def check(self) -> None:
        deck = full_deck(1, max(self.rules.jokers))
        if not any(map(self.rules.value, deck)) and not self.rules.going_out_bonus:
            raise RulesError("No card is worth a point, so nobody could reach target_score.")

    def points(self, position: Position) -> dict[int, int]:
        collected = sum(left_in_hands(position).values()) + bonus_of(position)
        return {seat: collected if seat == position.went_out else 0 for seat in position.hands}

    def is_over(self, hands: int, records: Collection[SeatRecord]) -> bool:
        return max(record.score for record in records) >= self.rules.target_score

    @property
    def ending(self) -> str:
        return f"The first to reach {self.rules.target_score} wins."

    @property
    def goal(self) -> str:
        return f"The first to {self.rules.target_score} wins."

    def in_brief(self, deck: str) -> str:
        return f"{deck}. First to {self.rules.target_score} wins."

    def heading(self, hand: int, most_hands: int, own: int = 0) -> str:
        return f"Deal {hand}: first to {self.rules.target_score}"

    def paragraphs(self, said: Mapping[str, str]) -> dict[str, list[str]]:
        return {"A turn": ["You may lay any number of melds, and lay off on anyone's at once."]}


GAME = BasicRummy
