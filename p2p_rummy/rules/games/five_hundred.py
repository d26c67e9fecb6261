"""500 Rum: the discards are spread out, and a card scores for whoever lays it."""

from collections.abc import Collection, Sequence
from typing import Annotated, ClassVar, Literal

from p2p_rummy.errors import IllegalMove, RulesError
from p2p_rummy.rules.cards import KING, PACK
from p2p_rummy.rules.events import (
    Event,
)
from p2p_rummy.rules.game import MAY_I_KEYS, GameToATarget, Preset, SeatRecord
from p2p_rummy.rules.keys.declaration import HouseRule
from p2p_rummy.rules.keys.flaws import NobodyCanScore
from p2p_rummy.rules.moves import Draw, Move, Pass
from p2p_rummy.rules.parts.counting import left_in_hands, on_the_table
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.refusals import (
    Refusal,
)
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import Terms


class FiveHundredKeys(Rules, frozen=True, kw_only=True):
    # fmt: off
    buried_card: Annotated[Literal["meld or lay off", "new meld"], HouseRule(
        since=3, after="top_discard", common=True)] = "meld or lay off"
    # fmt: on


class DeclinedToTake(Event, frozen=True):
    worded_in = "games.five_hundred"


class FiveHundredRefusal(Refusal, frozen=True):
    worded_in = "games.five_hundred"


class NoStockToDraw(FiveHundredRefusal, frozen=True):
    pass


class PassWithStockLeft(FiveHundredRefusal, frozen=True):
    cards: int


class PassOutOfTurn(FiveHundredRefusal, frozen=True):
    pass


class FiveHundredRum(GameToATarget):
    name = "five_hundred"
    presets: ClassVar = {"500": Preset(3)}
    Keys = FiveHundredKeys
    rules: FiveHundredKeys
    unused: ClassVar = dict.fromkeys(
        (
            *MAY_I_KEYS, "may_i", "further_melds", "take_once_down", "going_out_bonus",
            "all_in_one_turn_doubles", "empty_stock", "stock_refills",
        ),
        "",
    )  # fmt: skip
    settled: ClassVar = {"may_i": False, "stock_refills": 0}
    unused_values: ClassVar = {
        "next_dealer": ["loser"],
        "top_discard": ["must be played until down", "once down"],
    }

    def terms(self) -> Terms:
        return Terms(
            deals=(self.rules.usual_deal,),
            longest_run=KING,
            largest_set=4,
            scores_melds=True,
            ace_goes_high=True,
            spread_pile=True,
            buried_needs_meld=self.rules.buried_card == "new meld",
        )

    def check(self) -> None:
        if not any(map(self.rules.value, PACK)):
            raise RulesError(NobodyCanScore())

    def play(self, position: Position, seat: int, move: Move) -> Position:
        starts = seat == position.turn and position.phase is Phase.DRAW
        if starts and not position.stock and isinstance(move, Pass):
            return position.noting(DeclinedToTake(seat)).exhausted()
        if starts and not position.stock and isinstance(move, Draw):
            raise IllegalMove(NoStockToDraw())
        if isinstance(move, Pass) and position.stock:
            raise IllegalMove(PassWithStockLeft(len(position.stock)))
        if isinstance(move, Pass):
            raise IllegalMove(PassOutOfTurn())
        return super().play(position, seat, move)

    def offers(self, position: Position) -> Sequence[Move]:
        return [Pass()]

    def points(self, position: Position) -> dict[int, int]:
        held = left_in_hands(position)
        return {seat: on_the_table(position, seat) - held[seat] for seat in position.hands}

    def is_over(self, hands: int, records: Collection[SeatRecord]) -> bool:
        second, first = sorted(record.score for record in records)[-2:]
        return first >= self.rules.target_score and first > second


GAME = FiveHundredRum
