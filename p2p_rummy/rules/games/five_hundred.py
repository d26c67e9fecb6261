"""500 Rum: the discards are spread out, and a card scores for whoever lays it."""

from collections.abc import Collection, Sequence
from typing import Annotated, ClassVar, Literal

from p2p_rummy.errors import IllegalMove, RulesError
from p2p_rummy.rules.cards import KING, PACK, Card
from p2p_rummy.rules.events import Event
from p2p_rummy.rules.game import MAY_I_KEYS, GameToATarget, Preset, SeatRecord
from p2p_rummy.rules.keys.declaration import HouseRule
from p2p_rummy.rules.keys.flaws import NobodyCanScore
from p2p_rummy.rules.moves import Add, Draw, Move, Pass, Take
from p2p_rummy.rules.parts.counting import laid_by, left_in_hands, on_the_table
from p2p_rummy.rules.parts.taking import Pile
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.refusals import Refusal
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


class PileTooShallow(FiveHundredRefusal, frozen=True):
    size: int
    depth: int


class TakeOnlyToLayWithNoStock(FiveHundredRefusal, frozen=True):
    card: Card


class BuriedNeedsMeld(FiveHundredRefusal, frozen=True):
    card: Card


class SpreadPile(Pile):
    """Any discard can be taken, with all that lie on it."""

    is_spread = True

    def __init__(self, rules: FiveHundredKeys) -> None:
        self._rules = rules

    def reach(self, position: Position) -> int:
        return len(position.discards)

    def lays_as_it_takes(self, position: Position) -> bool:
        return True

    def why_not_to_keep(self, position: Position) -> Refusal | None:
        # Otherwise the players could take and throw for ever, once there is nothing to draw.
        with_no_stock = None if position.stock else TakeOnlyToLayWithNoStock(position.discards[-1])
        return super().why_not_to_keep(position) or with_no_stock

    def why_too_deep(self, position: Position, depth: int) -> Refusal:
        return PileTooShallow(len(position.discards), depth)

    def check_laying(self, position: Position, move: Take) -> None:
        super().check_laying(position, move)
        if (
            move.depth > 1
            and isinstance(move.laying, Add)
            and self._rules.buried_card == "new meld"
        ):
            raise IllegalMove(BuriedNeedsMeld(position.discards[-move.depth]))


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

    def __init__(self, rules: FiveHundredKeys) -> None:
        super().__init__(rules)
        self.pile = SpreadPile(rules)

    def terms(self) -> Terms:
        return Terms(
            deals=(self.rules.usual_deal,),
            longest_run=KING,
            largest_set=4,
            ace_goes_high=True,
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

    def points_laid(self, position: Position, seat: int) -> int:
        return on_the_table(position, seat)

    def scorers(self, position: Position) -> list[list[int]]:
        return laid_by(position)

    def is_over(self, hands: int, records: Collection[SeatRecord]) -> bool:
        second, first = sorted(record.score for record in records)[-2:]
        return first >= self.rules.target_score and first > second


GAME = FiveHundredRum
