"""The reasons that differ from game to game."""

from collections.abc import Sequence

from p2p_rummy.bots import tactics
from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.bots.coach.claims.gin import HasGin, LeastDeadwood, LessDeadwood
from p2p_rummy.bots.coach.claims.turn import CanGoOut, Then
from p2p_rummy.bots.coach.discards import counts_more
from p2p_rummy.bots.coach.draws import gain, why_take
from p2p_rummy.bots.coach.knocks import why_play_on
from p2p_rummy.bots.coach.lays import why_hold
from p2p_rummy.bots.coach.uses import Uses, without
from p2p_rummy.bots.judgement.options import Judgement, Option
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.moves import Move, Take
from p2p_rummy.rules.view import View


class Coach:
    """The coach of a game in which cards are laid turn by turn."""

    going_out: Claim = CanGoOut()

    def why_take(self, uses: Uses, move: Take, then: Sequence[Move]) -> list[Claim]:
        return why_take(uses, move, then)

    def cheaper(self, uses: Uses, card: Card, other: Card) -> list[Claim]:
        return counts_more(uses, card, other)

    def why_only_discard(
        self, judgement: Judgement, uses: Uses, best: Option, rival: Option
    ) -> list[Claim]:
        """Say why `best` is a plain discard, where the rival does more."""
        return why_hold(judgement, uses, best, rival)

    def plan(self, view: View, moves: tuple[Move, ...]) -> Then:
        """Return the claim that tells the rest of the turn, and any cards that it holds back."""
        fullest = [card for move in view.lays[0] for card in move.from_hand]
        kept = tactics.after_all(view, moves).hand
        held = without(fullest, *(card for move in moves for card in move.from_hand))
        return Then(moves, held if len(moves) == 1 and not without(held, *kept) else ())


class GinCoach(Coach):
    """In Gin nothing is laid before the knock, and what a hand costs is its deadwood."""

    going_out = HasGin()

    def why_take(self, uses: Uses, move: Take, then: Sequence[Move]) -> list[Claim]:
        hand, top, thrown = uses.view.hand, uses.view.position.discards[-1], then[-1].from_hand[0]
        now, after = uses.deadwood(hand), uses.deadwood(without((*hand, top), thrown))
        less = [LessDeadwood(thrown, now, after)] if after < now else []
        return [*gain(uses, top, thrown), *less]

    def cheaper(self, uses: Uses, card: Card, other: Card) -> list[Claim]:
        points, otherwise = (uses.deadwood(without(uses.view.hand, c)) for c in (card, other))
        return [LeastDeadwood(points, other, otherwise)] if points < otherwise else []

    def why_only_discard(
        self, judgement: Judgement, uses: Uses, best: Option, rival: Option
    ) -> list[Claim]:
        return why_play_on(judgement, uses, best, rival)

    def plan(self, view: View, moves: tuple[Move, ...]) -> Then:
        return Then(moves)


_BY_GAME = {"gin": GinCoach}


def coach_for(view: View) -> Coach:
    return _BY_GAME.get(game_of(view.position.rules).name, Coach)()
