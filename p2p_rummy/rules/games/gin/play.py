"""The turns of Gin Rummy. Nothing is laid until somebody knocks."""

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import ACE
from p2p_rummy.rules.games.gin.facts import (
    KnockBeforeDraw,
    NothingLaidUntilKnock,
    PassedUpcard,
    PassOnlyTheUpcard,
    UpcardOnOffer,
    UpcardWasPassed,
)
from p2p_rummy.rules.games.gin.keys import GinKeys
from p2p_rummy.rules.games.gin.knock import Knock, knock
from p2p_rummy.rules.moves import Discard, Draw, Laying, Move, Pass, Take
from p2p_rummy.rules.parts import turn
from p2p_rummy.rules.parts.discarding import next_turn, pass_turn, thrown
from p2p_rummy.rules.parts.taking import take
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.refusals import (
    NotYourTurn,
)

_LAST_CARDS = 2  # These cards of the stock are never drawn.


def limit_in(position: Position, rules: GinKeys) -> int:
    """Return the most deadwood that may knock in this hand."""
    if isinstance(rules.knock_limit, int):
        return rules.knock_limit
    upcard = position.upcard
    return rules.value(upcard) if upcard and upcard.rank != ACE else 0


def play(position: Position, seat: int, move: Move, rules: GinKeys) -> Position:
    if seat != position.turn:
        raise IllegalMove(NotYourTurn())
    if isinstance(move, Laying) or (isinstance(move, Take) and move.laying):
        raise IllegalMove(NothingLaidUntilKnock())
    match position.phase, move:
        case Phase.UPCARD, Take() as taking:
            return take(position, taking)
        case Phase.UPCARD, Pass():
            return _pass_the_upcard(position)
        case Phase.UPCARD, _:
            raise IllegalMove(UpcardOnOffer())
        case _, Pass():
            raise IllegalMove(PassOnlyTheUpcard())
        case Phase.DRAW, Take() if position.answers:
            raise IllegalMove(UpcardWasPassed())
        case Phase.DRAW, Draw():
            # It is a draw that keeps a hand of Gin from being idle, since no card is ever laid.
            return turn.play(replace(position, idle_turns=-1), seat, move)
        case Phase.PLAY, Discard(card):
            position = thrown(position, card)
            goes_on = len(position.stock) > _LAST_CARDS
            return next_turn(position) if goes_on else position.exhausted()
        case Phase.PLAY, Knock() as knocking:
            return knock(position, knocking, limit_in(position, rules), rules.big_gin_bonus > 0)
        case _, Knock():
            raise IllegalMove(KnockBeforeDraw())
    return turn.play(position, seat, move)


def _pass_the_upcard(position: Position) -> Position:
    answers = {**position.answers, position.turn: False}
    position = pass_turn(position.noting(PassedUpcard(position.turn, position.discards[-1:])))
    all_passed = len(answers) == len(position.hands)
    return replace(position, answers=answers, phase=Phase.DRAW if all_passed else Phase.UPCARD)
