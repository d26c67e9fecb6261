"""The turns of Gin Rummy. Nothing is laid until somebody knocks."""

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import ACE
from p2p_rummy.rules.games.gin import facts
from p2p_rummy.rules.games.gin.keys import GinKeys
from p2p_rummy.rules.games.gin.knock import Knock, knock
from p2p_rummy.rules.moves import Discard, Draw, Laying, Move, Pass, Take
from p2p_rummy.rules.parts import turn
from p2p_rummy.rules.parts.discarding import next_turn, pass_turn, thrown
from p2p_rummy.rules.parts.taking import Pile
from p2p_rummy.rules.position import OwnState, Phase, Position
from p2p_rummy.rules.refusals import NotYourTurn

_LAST_CARDS = 2  # So many cards of the stock are never drawn.
_PILE = Pile()


class FirstUpcard(OwnState, frozen=True):
    """Gin's state until somebody has taken the first upcard, or drawn instead."""

    passes: int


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
        raise IllegalMove(facts.NothingLaidUntilKnock())
    match position.phase, move:
        case Phase.UPCARD, Take() as taking:
            return _PILE.take(replace(position, own=None), taking)
        case Phase.UPCARD, Pass():
            return _pass_the_upcard(position)
        case Phase.UPCARD, _:
            raise IllegalMove(facts.UpcardOnOffer())
        case _, Pass():
            raise IllegalMove(facts.PassOnlyTheUpcard())
        case Phase.DRAW, Take() if position.own:
            raise IllegalMove(facts.UpcardWasPassed())
        case Phase.DRAW, Draw():
            # It is a draw that keeps a hand of Gin from being idle, since no card is ever laid.
            return turn.play(replace(position, idle_turns=-1, own=None), seat, move, _PILE)
        case Phase.PLAY, Discard(card):
            position = thrown(position, card)
            goes_on = len(position.stock) > _LAST_CARDS
            return next_turn(position) if goes_on else position.exhausted()
        case Phase.PLAY, Knock() as knocking:
            return knock(position, knocking, limit_in(position, rules), rules.big_gin_bonus > 0)
        case _, Knock():
            raise IllegalMove(facts.KnockBeforeDraw())
    return turn.play(position, seat, move, _PILE)


def _pass_the_upcard(position: Position) -> Position:
    assert isinstance(position.own, FirstUpcard)
    own = FirstUpcard(position.own.passes + 1)
    position = pass_turn(position.noting(facts.PassedUpcard(position.turn, position.discards[-1:])))
    all_passed = own.passes == len(position.hands)
    return replace(position, own=own, phase=Phase.DRAW if all_passed else Phase.UPCARD)
