"""May I: a discard that the player on turn declines is offered to the others."""

from collections.abc import Mapping

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import refusals
from p2p_rummy.rules.events import AskedMayI, Bought, PassedMayI
from p2p_rummy.rules.parts.drawing import given, owe
from p2p_rummy.rules.position import Phase, Position


def yet_to_answer(position: Position) -> tuple[int, ...]:
    others = (seat for seat in position.hands if seat != position.turn)
    return tuple(s for s in others if s not in position.answers and position.can_ask(s))


def offer(position: Position, answers: Mapping[int, bool] | None = None) -> Position:
    """Keep the discard on offer until all who may ask have answered, and then go on."""
    position = replace(position, phase=Phase.OFFER, answers=answers or {})
    if position.discards and yet_to_answer(position):
        return position
    if position.asker and not position.rules.may_i_change_of_mind:
        return allow(position)
    if position.asker:
        return replace(position, phase=Phase.DECIDE)
    return owe(position, (position.turn,))


def answer(position: Position, seat: int, asks: bool) -> Position:
    if all(position.deal_of(other).buys == 0 for other in position.hands):
        raise IllegalMove(refusals.NoMayIInThisDeal())
    if seat == position.turn:
        raise IllegalMove(refusals.NoMayIOnTurn())
    if not position.can_ask(seat):
        if asks:
            raise IllegalMove(_why_no_may_i(position, seat))
        return position  # Nobody waits for this seat, but saying "pass" does no harm.
    if position.phase is not Phase.OFFER:
        raise IllegalMove(refusals.NothingOnOffer())
    if seat in position.answers:
        raise IllegalMove(refusals.AlreadyAnswered())
    event = (AskedMayI if asks else PassedMayI)(seat, position.discards[-1:])
    return offer(position.noting(event), {**position.answers, seat: asks})


def _why_no_may_i(position: Position, seat: int) -> refusals.Refusal:
    if position.deal_of(seat).buys == 0:
        return refusals.NoMayIInYourDeal()
    if position.is_down(seat) and not position.rules.may_i_once_down:
        return refusals.NoMayIOnceDown()
    return refusals.NoMayILeft()


def allow(position: Position) -> Position:
    asker, card = position.asker or 0, position.discards[-1]
    position = replace(
        position.noting(Bought(asker, (card,))),
        hands=given(position, asker, card),
        discards=position.discards[:-1],
        bought=(*position.bought, asker),
    )
    return owe(position, (asker,) * position.rules.may_i_penalty_cards + (position.turn,))
