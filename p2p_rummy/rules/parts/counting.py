"""What the games count when a hand is over, and every card is face up."""

from itertools import takewhile

from p2p_rummy.rules.position import Position


def left_in_hands(position: Position) -> dict[int, int]:
    """Return the value of the cards that each seat is left with."""
    times = 2 if is_doubled(position) else 1
    return {seat: times * position.rules.worth(position.cards(seat)) for seat in position.hands}


def bonus_of(position: Position) -> int:
    return position.deal_of(position.went_out).bonus if position.went_out else 0


def is_doubled(position: Position) -> bool:
    """Tell whether the cards left in the hands count double.

    They do if the house rules say so, and someone went out in the turn of their first meld or
    lay-off.
    """
    seat, history = position.went_out, position.history
    if not seat or not position.rules.all_in_one_turn_doubles:
        return False
    last_turn = takewhile(lambda event: event.action != "turn", reversed(history))
    laid = [event.action for event in last_turn if event.action in ("melded", "added")]
    # The melds are counted on the table, since a written position has no history.
    in_all = position.owners.count(seat) + sum(e[:2] == ("added", seat) for e in history)
    return 0 < len(laid) == in_all
