"""One hand, move by move. Every function returns a new position."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.laying import lay, without
from p2p_rummy.rules.moves import Allow, Discard, Draw, MayI, Move, Pass, Take
from p2p_rummy.rules.position import Event, Held, Phase, Position, clockwise
from p2p_rummy.rules.ruleset import Rules


def receivers(rules: Rules, hand: int, seats: Collection[int], dealer: int) -> list[int]:
    """Who gets each card of the deal, from the top of the deck. The next card is turned up."""
    return clockwise(seats, dealer) * rules.setup(len(seats), hand).cards


def deal_hand(
    rules: Rules, hand: int, seats: Collection[int], dealer: int, deck: Sequence[Held]
) -> Position:
    order = receivers(rules, hand, seats, dealer)
    turned_up = deck[len(order)]
    if not isinstance(turned_up, Card):
        raise TypeError("the card that starts the discard pile must be face up")
    return Position(
        rules=rules,
        hand=hand,
        packs=rules.setup(len(seats), hand).packs,
        hands={s: tuple(deck[order.index(s) : len(order) : len(seats)]) for s in sorted(seats)},
        stock=tuple(deck[len(order) + 1 :]),
        discards=(turned_up,),
        turn=order[0],
        history=(Event("turn", order[0]),),
    )


def play(position: Position, seat: int, move: Move) -> Position:
    """The position after the move. Raises IllegalMove with the reason, in a player's words."""
    if position.phase is Phase.OVER:
        raise IllegalMove("The hand is over.")
    if seat not in position.hands:
        raise IllegalMove(f"Nobody is playing in seat {seat}.")
    if isinstance(move, MayI | Pass):
        return _answer(position, seat, isinstance(move, MayI))
    if seat != position.turn:
        raise IllegalMove("It isn't your turn.")
    match position.phase, move:
        case Phase.DRAW, Draw():
            return _offer(_noted(position, Event("declined", seat, position.discards[-1:])))
        case Phase.DRAW | Phase.DECIDE, Take():
            return _take(position)
        case Phase.DECIDE, Allow():
            return _allow(position)
        case Phase.DECIDE, _:
            raise IllegalMove("Someone asked for the discard. Allow it, or take it yourself.")
        case Phase.OFFER, _:
            raise IllegalMove("The others are still answering May I.")
        case Phase.DELIVER, _:
            raise IllegalMove("Your card is on its way.")
        case Phase.DRAW, Allow():
            raise IllegalMove("Nobody has asked for the discard. Draw, or take it.")
        case Phase.DRAW, _:
            raise IllegalMove("A turn starts with a card: draw one, or take the discard.")
    if isinstance(move, Draw | Take | Allow):
        raise IllegalMove("You have had your card for this turn. Discard to end it.")
    if isinstance(move, Discard):
        return _discard(position, move.card)
    position = lay(position, move)
    return position if position.hands[seat] else _end(position, seat)


def _noted(position: Position, *events: Event) -> Position:
    return replace(position, history=position.history + events)


def _given(position: Position, seat: int, held: Held) -> Mapping[int, tuple[Held, ...]]:
    return {**position.hands, seat: (*position.hands[seat], held)}


def _take(position: Position) -> Position:
    if not position.discards:
        raise IllegalMove("The discard pile is empty. Draw from the stock.")
    card = position.discards[-1]
    return replace(
        _noted(position, Event("took", position.turn, (card,))),
        hands=_given(position, position.turn, card),
        discards=position.discards[:-1],
        taken=card,
        answers={},
        phase=Phase.PLAY,
    )


def _offer(position: Position, answers: Mapping[int, bool] | None = None) -> Position:
    position = replace(position, phase=Phase.OFFER, answers=answers or {})
    if position.discards and position.to_move:
        return position
    if position.asker:
        return replace(position, phase=Phase.DECIDE)
    return _owe(position, (position.turn,))


def _answer(position: Position, seat: int, asks: bool) -> Position:
    if not position.may_i:
        raise IllegalMove("There is no May I in this deal.")
    if seat == position.turn:
        raise IllegalMove("May I is for the others: it is your own turn.")
    if not position.can_ask(seat):
        if asks:
            raise IllegalMove("You have had all the May I's that this table allows in a hand.")
        return position  # nobody waits for this seat, but saying "pass" does no harm
    if position.phase is not Phase.OFFER:
        raise IllegalMove("No discard is on offer.")
    if seat in position.answers:
        raise IllegalMove("You have answered already.")
    event = Event("asked" if asks else "passed", seat, position.discards[-1:])
    return _offer(_noted(position, event), {**position.answers, seat: asks})


def _allow(position: Position) -> Position:
    asker, card = position.asker or 0, position.discards[-1]
    position = replace(
        _noted(position, Event("bought", asker, (card,))),
        hands=_given(position, asker, card),
        discards=position.discards[:-1],
        bought=(*position.bought, asker),
    )
    return _owe(position, (asker,) * position.rules.may_i_penalty_cards + (position.turn,))


def _owe(position: Position, owed: tuple[int, ...]) -> Position:
    position = replace(position, owed=owed, answers={}, phase=Phase.DELIVER)
    if not owed:
        return replace(position, phase=position.after_delivery, after_delivery=Phase.PLAY)
    if not position.stock and len(position.discards) < 2:
        return _end(position, None)
    return position


def deliver(position: Position) -> Position:
    """Hand out the stock cards that are owed, as far as the stock goes."""
    for seat, held in zip(position.owed, position.stock, strict=False):
        own = seat == position.turn and position.after_delivery is Phase.PLAY
        position = replace(
            _noted(position, Event("drew" if own else "penalty", seat)),
            hands=_given(position, seat, held),
            stock=position.stock[1:],
            owed=position.owed[1:],
        )
    return _owe(position, position.owed)


def restock(position: Position, stock: Sequence[Held]) -> Position:
    """`stock` is the discard pile but for its top card, shuffled."""
    position = _noted(position, Event("reshuffled", position.turn))
    return replace(position, stock=tuple(stock), discards=position.discards[-1:])


def settle(position: Position, shuffle: Callable[[Sequence[Card]], Sequence[Held]]) -> Position:
    """Deliver all that is owed, at a table where one party may see the stock."""
    while position.phase is Phase.DELIVER:
        if not position.stock:
            position = restock(position, shuffle(position.discards[:-1]))
        position = deliver(position)
    return position


def _discard(position: Position, card: Card) -> Position:
    seat = position.turn
    hand = without(position.hands[seat], [card])
    if card == position.taken and hand and card not in hand:
        raise IllegalMove(f"You just took {card} from the pile, so you can't throw it back.")
    position = replace(
        _noted(position, Event("discarded", seat, (card,))),
        hands={**position.hands, seat: hand},
        discards=(*position.discards, card),
        idle_turns=position.idle_turns + 1,
    )
    if not hand:
        return _end(position, seat)
    if position.idle_turns >= position.rules.stalemate_rounds * len(position.hands):
        return _end(position, None)
    return _pass_turn(position)


def _pass_turn(position: Position) -> Position:
    turn = clockwise(position.hands, position.turn)[0]
    return replace(
        _noted(position, Event("turn", turn)),
        turn=turn,
        phase=Phase.DRAW,
        answers={},
        taken=None,
        just_down=False,
    )


def _end(position: Position, went_out: int | None) -> Position:
    event = Event("out", went_out) if went_out else Event("blocked", position.turn)
    return replace(_noted(position, event), phase=Phase.OVER, went_out=went_out, owed=())


def leave(position: Position, seats: Collection[int]) -> Position:
    """Their melds stay, and their cards go under the stock, which the caller shuffles."""
    position = replace(
        _noted(position, *(Event("left", seat) for seat in sorted(seats))),
        hands={seat: hand for seat, hand in position.hands.items() if seat not in seats},
        stock=position.stock + tuple(held for s in sorted(seats) for held in position.hands[s]),
        owed=tuple(seat for seat in position.owed if seat not in seats),
    )
    if position.phase is Phase.OVER:
        return position
    if position.turn in seats:
        # A penalty for a May I that was already allowed is still due.
        position = replace(_pass_turn(position), after_delivery=Phase.DRAW)
        return _owe(replace(position, idle_turns=max(position.idle_turns, 0)), position.owed)
    if position.phase is Phase.DELIVER:
        return _owe(position, position.owed)
    return _offer(position) if position.phase in (Phase.OFFER, Phase.DECIDE) else position


def turn_up(position: Position, cards: Mapping[int, Card]) -> Position:
    """The position with the cards in these slots face up in their hands."""
    hands = {
        seat: tuple(cards.get(held, held) if isinstance(held, int) else held for held in hand)
        for seat, hand in position.hands.items()
    }
    return replace(position, hands=hands)
