"""Taking from the discard pile: a card to keep, or cards of which the deepest is laid at once.

A take and the laying that it requires are one move. So nobody is ever left with a card that they
must lay and can't.
"""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.events import (
    TookDiscards,
)
from p2p_rummy.rules.moves import Add, Take
from p2p_rummy.rules.parts.laying import lay
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.refusals import (
    BuriedNeedsMeld,
    DeepestNotLaid,
    NoTakeOnceDown,
    NoTakeUntilDown,
    OnlyTheTopDiscard,
    PileIsEmpty,
    PileTooShallow,
    Refusal,
    TakeOnlyToLay,
    TakeOnlyToLayUntilDown,
    TakeOnlyToLayWithNoStock,
    TakeThenLay,
)


def take(position: Position, move: Take) -> Position:
    seat, pile = position.turn, position.discards
    check_reach(position, move.depth)
    if not move.laying:
        if why := _why_not_to_keep(position):
            raise IllegalMove(why(pile[-1]))
        return replace(picked_up(position, 1), taken=pile[-1])
    if not lays_as_it_takes(position):
        raise IllegalMove(TakeThenLay())
    deepest = pile[-move.depth]
    if deepest not in move.from_hand:
        raise IllegalMove(DeepestNotLaid(move.depth, deepest))
    if move.depth > 1 and position.rules.terms.buried_needs_meld and isinstance(move.laying, Add):
        raise IllegalMove(BuriedNeedsMeld(deepest))
    position = lay(picked_up(position, move.depth), move.laying)
    return position if position.hands[seat] else position.ended(seat)


def check_reach(position: Position, depth: int) -> None:
    """Refuse a take of this many cards, unless some way of laying them could make it legal."""
    seat, size = position.turn, len(position.discards)
    if not size:
        raise IllegalMove(PileIsEmpty())
    if not position.can_take(seat):
        raise IllegalMove(NoTakeOnceDown() if position.is_down(seat) else NoTakeUntilDown())
    if depth > 1 and not position.rules.terms.spread_pile:
        raise IllegalMove(OnlyTheTopDiscard(depth))
    if depth > size:
        raise IllegalMove(PileTooShallow(size, depth))


def lays_as_it_takes(position: Position) -> bool:
    """Tell whether these rules have the move that takes and lays at once."""
    return position.rules.terms.spread_pile or position.rules.top_discard != "free"


def must_lay_the_top(position: Position) -> bool:
    """Tell whether the player on turn may have the top discard only by laying it at once."""
    return bool(_why_not_to_keep(position))


def _why_not_to_keep(position: Position) -> Callable[[Card], Refusal] | None:
    rules = position.rules
    if rules.top_discard == "must be played":
        return TakeOnlyToLay
    if rules.top_discard == "must be played until down" and not position.is_down(position.turn):
        return TakeOnlyToLayUntilDown
    # Otherwise the players could take and throw for ever, once there is nothing to draw.
    return TakeOnlyToLayWithNoStock if rules.terms.spread_pile and not position.stock else None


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
