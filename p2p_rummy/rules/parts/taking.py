"""Taking from the discard pile: a card to keep, or cards of which the deepest is laid at once.

A take and the laying that it requires are one move. So nobody is ever left with a card that they
must lay and can't.
"""

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import refusals
from p2p_rummy.rules.events import TookDiscards
from p2p_rummy.rules.moves import Take
from p2p_rummy.rules.parts.laying import lay
from p2p_rummy.rules.position import Phase, Position


class Pile:
    """The usual rules of the pile, of which only the top card is seen and taken."""

    is_spread = False  # Every discard lies open.

    def reach(self, position: Position) -> int:
        """Return the most cards that one take can get."""
        return 1

    def lays_as_it_takes(self, position: Position) -> bool:
        """Tell whether these rules have the move that takes and lays at once."""
        return position.rules.top_discard != "free"

    def why_not_to_keep(self, position: Position) -> refusals.Refusal | None:
        """Return why the player on turn may have the top discard only by laying it, if so."""
        rule, top = position.rules.top_discard, position.discards[-1]
        if rule == "must be played":
            return refusals.TakeOnlyToLay(top)
        if rule == "must be played until down" and not position.is_down(position.turn):
            return refusals.TakeOnlyToLayUntilDown(top)
        return None

    def check_reach(self, position: Position, depth: int) -> None:
        """Refuse a take of this many cards, unless some way of laying them could make it legal."""
        seat = position.turn
        if not position.discards:
            raise IllegalMove(refusals.PileIsEmpty())
        if not position.can_take(seat):
            raise IllegalMove(
                refusals.NoTakeOnceDown() if position.is_down(seat) else refusals.NoTakeUntilDown()
            )
        if depth > self.reach(position):
            raise IllegalMove(self.why_too_deep(position, depth))

    def why_too_deep(self, position: Position, depth: int) -> refusals.Refusal:
        return refusals.OnlyTheTopDiscard(depth)

    def check_laying(self, position: Position, move: Take) -> None:
        """Refuse a take that lays, if it does not lay what it must."""
        if not self.lays_as_it_takes(position):
            raise IllegalMove(refusals.TakeThenLay())
        if (deepest := position.discards[-move.depth]) not in move.from_hand:
            raise IllegalMove(refusals.DeepestNotLaid(move.depth, deepest))

    def take(self, position: Position, move: Take) -> Position:
        self.check_reach(position, move.depth)
        if not move.laying:
            if why := self.why_not_to_keep(position):
                raise IllegalMove(why)
            return replace(picked_up(position, 1), taken=position.discards[-1])
        self.check_laying(position, move)
        position = lay(picked_up(position, move.depth), move.laying)
        return position if position.hands[position.turn] else position.ended(position.turn)


def picked_up(position: Position, depth: int) -> Position:
    """Return the position with the top cards of the pile in the hand of the player on turn."""
    seat, cards = position.turn, position.discards[-depth:]
    return replace(
        position.noting(TookDiscards(seat, cards)),
        hands={**position.hands, seat: (*position.hands[seat], *cards)},
        discards=position.discards[:-depth],
        answers={},
        phase=Phase.PLAY,
    )
