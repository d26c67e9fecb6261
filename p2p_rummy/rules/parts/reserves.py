"""A reserve is a second hand that nobody can read, not even its owner, until it is picked up.

Its cards are cut from the stock while they are still masked. To pick it up, they go back on top and
are delivered like any card that is drawn.
"""

from msgspec.structs import replace

from p2p_rummy.rules.events import PickedUpReserve
from p2p_rummy.rules.parts.drawing import owe
from p2p_rummy.rules.position import Position


def set_aside(position: Position, cards: int) -> Position:
    """Give each seat a reserve of so many cards from the top of the stock."""
    stock, seats = position.stock, enumerate(position.hands)
    reserves = {seat: stock[at * cards : (at + 1) * cards] for at, seat in seats}
    return replace(position, reserves=reserves, stock=stock[len(reserves) * cards :])


def pick_up(position: Position, seat: int) -> Position:
    """Owe the seat its reserve. Once that is delivered, play goes on from this position's phase."""
    reserves = dict(position.reserves)
    cards = reserves.pop(seat)
    position = replace(
        position.noting(PickedUpReserve(seat)),
        reserves=reserves,
        stock=cards + position.stock,
        picking_up=seat,
        after_delivery=position.phase,
    )
    return owe(position, (seat,) * len(cards))
