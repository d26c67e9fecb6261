"""Getting a card from the stock, which may first need refilling."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from p2p_rummy.rules.events import Drew, DrewPenalty, PileTurnedOver, StockReshuffled
from p2p_rummy.rules.position import Held, Phase, Position


def given(position: Position, seat: int, held: Held) -> Mapping[int, tuple[Held, ...]]:
    """Return all the hands, with one more card in that of `seat`."""
    return {**position.hands, seat: (*position.hands[seat], held)}


def owe(position: Position, owed: tuple[int, ...]) -> Position:
    """Record that each of these seats is owed a stock card, or go on with the turn if none is.

    The seats have to wait for their cards, since all must help to unmask them. If the stock is
    empty and can't be refilled, the hand is blocked.
    """
    position = replace(position, owed=owed, answers={}, phase=Phase.DELIVER)
    if not owed:
        return replace(
            position, phase=position.after_delivery, after_delivery=Phase.PLAY, picking_up=0
        )
    if position.stock:
        return position
    if len(position.discards) < 2 or position.refills == position.rules.stock_refills:
        return position.ended(None)
    turned = position.rules.empty_stock == "turn over"
    return restock(position, position.discards[:-1]) if turned else position


def deliver(position: Position) -> Position:
    """Hand out the stock cards that are owed, as far as the stock goes."""
    for seat, held in zip(position.owed, position.stock, strict=False):
        own = seat == position.turn and position.after_delivery is Phase.PLAY
        if seat != position.picking_up:
            position = position.noting(Drew(seat) if own else DrewPenalty(seat))
        position = replace(
            position,
            hands=given(position, seat, held),
            stock=position.stock[1:],
            owed=position.owed[1:],
        )
    return owe(position, position.owed)


def restock(position: Position, stock: Sequence[Held]) -> Position:
    """Refill the stock. `stock` is the discard pile without its top card, in its new order."""
    turned = position.rules.empty_stock == "turn over"
    return replace(
        position.noting((PileTurnedOver if turned else StockReshuffled)(position.turn)),
        stock=tuple(stock),
        discards=position.discards[-1:],
        refills=position.refills + 1,
    )
