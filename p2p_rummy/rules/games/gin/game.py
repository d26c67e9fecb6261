"""How Gin Rummy is dealt and scored."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import KING, Card
from p2p_rummy.rules.game import GameToATarget, Preset
from p2p_rummy.rules.games.gin import play
from p2p_rummy.rules.games.gin.facts import NotGin
from p2p_rummy.rules.games.gin.keys import SETTLED, UNUSED, GinKeys
from p2p_rummy.rules.games.gin.knock import Knock, after_each_discard, knock_with
from p2p_rummy.rules.games.gin.showdown import is_doubled, showdown
from p2p_rummy.rules.moves import Add, Down, Move, Pass, Slide, Swap
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.search.finder import best_melds
from p2p_rummy.rules.terms import Terms


class GinRummy(GameToATarget):
    name = "gin"
    presets: ClassVar = {
        "gin": Preset(3),
        "oklahoma": Preset(3),
    }
    Keys = GinKeys
    rules: GinKeys
    unused: ClassVar = UNUSED
    settled: ClassVar = SETTLED
    unused_values: ClassVar = {}
    own_moves = (Knock,)
    unused_moves = (Down, Add, Swap, Slide)

    def terms(self) -> Terms:
        rules = self.rules
        return Terms(
            deals=(rules.usual_deal,),
            longest_run=KING,
            largest_set=4,
            most_players=2,
        )

    def check(self) -> None:
        """Any values of Gin's keys make a game."""

    def dealt(self, position: Position) -> Position:
        return replace(position, phase=Phase.UPCARD, own=play.FirstUpcard(passes=0))

    def play(self, position: Position, seat: int, move: Move) -> Position:
        return play.play(position, seat, move, self.rules)

    def knock_limit(self, position: Position) -> int:
        return play.limit_in(position, self.rules)

    def offers(self, position: Position) -> Sequence[Move]:
        if position.phase is not Phase.PLAY:
            return [Pass()]
        limit, ways = play.limit_in(position, self.rules), after_each_discard(position)
        knocks = [knock_with(card, melding) for card, melding in ways if melding.deadwood <= limit]
        whole = best_melds(position.cards(position.turn), self.rules)
        is_big_gin = self.rules.big_gin_bonus and not whole.left
        return [knock_with(None, whole), *knocks] if is_big_gin else knocks

    def completed(self, position: Position, verb: str, cards: Sequence[Card]) -> Sequence[Move]:
        hand = position.cards(position.turn)
        if len(cards) > 1:
            return ()
        if cards:
            card, melding = cards[0], best_melds(set(hand) - set(cards), self.rules)
        elif self.rules.big_gin_bonus and not (whole := best_melds(hand, self.rules)).left:
            return [knock_with(None, whole)]
        else:
            # If no knock is legal, this nearest one makes the engine say why.
            card, melding = after_each_discard(position)[0]
        if verb == "gin" and melding.left:
            raise IllegalMove(NotGin(melding.left))
        return [knock_with(card, melding)]

    def points(self, position: Position) -> dict[int, int]:
        result = showdown(position, self.rules)
        won = {result.winner: result.points} if result else {}
        return {seat: won.get(seat, 0) for seat in position.hands}

    def counts_double(self, position: Position) -> bool:
        return is_doubled(position, self.rules)

    def next_dealer(self, last: Position, dealer: int, seats: Collection[int]) -> int:
        if not (result := showdown(last, self.rules)):
            return dealer
        if self.rules.next_dealer == "winner":
            return result.winner
        not_next = result.winner if self.rules.next_dealer == "loser" else dealer
        return next(seat for seat in seats if seat != not_next)
