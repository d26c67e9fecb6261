"""The usual turn: draw or take a card, lay what you like, and discard."""

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import refusals
from p2p_rummy.rules.events import LeftTheDiscard
from p2p_rummy.rules.moves import SHARED_MOVES, Allow, Discard, Draw, Laying, MayI, Move, Pass, Take
from p2p_rummy.rules.parts import may_i
from p2p_rummy.rules.parts.discarding import discard
from p2p_rummy.rules.parts.laying import lay
from p2p_rummy.rules.parts.taking import Pile
from p2p_rummy.rules.position import Phase, Position


def to_move(position: Position) -> tuple[int, ...]:
    if position.phase is Phase.OFFER:
        return may_i.yet_to_answer(position)
    return () if position.phase in (Phase.DELIVER, Phase.OVER) else (position.turn,)


def play(position: Position, seat: int, move: Move, pile: Pile) -> Position:
    if type(move) not in SHARED_MOVES:
        raise IllegalMove(refusals.NotInThisGame(move.verb))
    if isinstance(move, MayI | Pass):
        return may_i.answer(position, seat, isinstance(move, MayI))
    if seat != position.turn:
        raise IllegalMove(refusals.NotYourTurn())
    if position.phase is not Phase.PLAY:
        return _start(position, move, pile)
    if isinstance(move, Discard):
        return discard(position, move.card)
    if isinstance(move, Laying):
        position = lay(position, move)
        return position if position.hands[seat] else position.ended(seat)
    raise IllegalMove(refusals.AlreadyDrawn())


def _start(position: Position, move: Move, pile: Pile) -> Position:
    match position.phase, move:
        case Phase.DRAW, Draw():
            declined = LeftTheDiscard(position.turn, position.discards[-1:])
            return may_i.offer(position.noting(declined))
        case Phase.DRAW | Phase.DECIDE, Take() as taking:
            return pile.take(position, taking)
        case Phase.DECIDE, Allow():
            return may_i.allow(position)
        case Phase.DECIDE, _:
            raise IllegalMove(refusals.MustAllowOrTake())
        case Phase.OFFER, _:
            raise IllegalMove(refusals.OthersStillAnswering())
        case Phase.DELIVER, _:
            raise IllegalMove(refusals.CardOnItsWay())
        case _, Allow():
            raise IllegalMove(refusals.NobodyAsked())
    raise IllegalMove(refusals.MustDrawFirst())
