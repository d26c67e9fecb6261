"""The choices of one decision, each with its worth.

An *option* is a move together with the best way found to finish the turn after it. Its worth is
what the network makes of the `Features` that follow. An option that goes out needs no network: it
is worth the cards with which the others would be caught. There are too many ways to play a turn to
weigh them all, so only the fullest way to lay and a few others are tried.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.features import (
    FACTORS,
    Features,
    Occasion,
    WeighedHand,
    table_numbers,
)
from p2p_rummy.bots.judgement.reading import Reading
from p2p_rummy.bots.judgement.worth import fitted
from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.moves import Allow, Discard, Down, Draw, MayI, Move, Pass, Swap, Take
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.view import View

_LAYS_HELD_BACK = 3  # Any combination of this many of a turn's last lays may be held back.
_DISCARDS_TRIED = 2  # This many discards are tried with each way to lay but the fullest.
_CONTRACTS_WEIGHED = 12  # This many ways to go down are weighed besides the fullest.
# A hand of this size buys only if it must, because the networks were fitted to too few like it.
_FULL_HAND = 26

# This maps each stage to the function that gives a situation's worth, in average cards.
Values = Mapping[str, Callable[[Features], float]]


class Option(NamedTuple):
    moves: tuple[Move, ...]  # The first is to be made now, and the others later in the same turn.
    worth: float  # The seat can expect to lead by this many points in the hand.
    features: Features | None  # This is None if the option goes out.


def can_judge(rules: Rules) -> bool:
    """Tell whether the networks were fitted to a game like this one."""
    terms = rules.terms
    is_plain = not terms.opening and not terms.spread_pile and rules.top_discard == "free"
    return is_plain and not game_of(rules).own_moves


class Judgement:
    """A judgement weighs one seat's decision. `values` can replace the networks that ship."""

    def __init__(self, view: View, values: Values | None = None) -> None:
        self.view, self.reading, self._values = view, Reading(view), values or fitted()
        self._table = table_numbers(self.reading)

    def options(self) -> list[Option]:
        """Return the options, the best first.

        A few plain rules overrule the worth. A take or a buy that no good player would pass up
        comes first. Declining comes first if a take would only prolong a stalling hand, or if a buy
        would add to a hand that is huge or must go down all at once.
        """
        view = self.view
        if view.phase == "play":
            return _ranked(self._turns(view))
        stay, *others = self._declining_or_not()
        if not others:
            return [stay]
        if view.phase == "offer":
            must, may = tactics.must_buy(view), len(view.hand) < _FULL_HAND and not view.all_at_once
        else:
            must = tactics.gains_by_taking(view)
            may = not tactics.is_stalling(view) or tactics.comes_nearer(view)
        return (
            [*others, stay] if must or (may and others[0].worth > stay.worth) else [stay, *others]
        )

    def of_move(self, move: Move) -> Option:
        """Return the best option that begins with this move, which must be legal."""
        view = self.view
        if isinstance(move, Discard):
            last = len(view.hand) == 1
            return self._going_out((move,)) if last else self._discards(view, (), [move.card])[0]
        if view.phase != "play":
            return next(o for o in self._declining_or_not() if o.moves[0] == move)
        return self._after(move)

    def worth(self, features: Features) -> float:
        """Return the worth of a situation, in points."""
        return self._values[features.stage](features) * self.reading.unit

    def deciding_factor(self, best: Option, rivals: Sequence[Option]) -> str:
        """Name the group of `Features` by which `best` gains the most over the rivals.

        Each group in turn is replaced by the rivals' own, to see which loses `best` the most worth.
        The result is empty if no rival can be compared, being at another stage or going out.
        """
        own = best.features
        others = [o for _, _, o in rivals if o and own and o.stage == own.stage]

        def worth_without(factor: str) -> float:
            assert own
            return sum(self.worth(own._replace(**{factor: getattr(o, factor)})) for o in others)

        return min(FACTORS, key=worth_without) if others else ""

    def _declining_or_not(self) -> list[Option]:
        """Return the option of leaving the top discard, then that of having it, if allowed."""
        view = self.view
        if view.phase == "offer":
            hand = WeighedHand(view, self.reading, view.position.discards[-1:])
            passing = self._option((Pass(),), hand, "passing", view.top)
            return [passing, self._option((MayI(),), hand, "buying")]
        draw = Draw() if view.phase == "draw" else Allow()
        drawing = self._option((draw,), WeighedHand(view, self.reading), "drawing")
        return [drawing, self._after(Take())] if view.allows(Take()) else [drawing]

    def _after(self, move: Move) -> Option:
        """Return the option that makes this move and then finishes the turn in the best way."""
        after = self.view.after(move)
        best = _ranked(self._turns(after))[0] if after.hand else self._going_out(())
        return best._replace(moves=(move, *best.moves))

    def _turns(self, view: View) -> list[Option]:
        """Return the ways to play the rest of a turn, each ending in a discard or in going out.

        The fullest way to lay is tried with every discard worth making, and each other way with
        only the best few of those.
        """
        fullest, *others = view.lays
        laid = tactics.after_all(view, fullest)
        if len(laid.hand) < 2:
            return [self._going_out((*fullest, *map(Discard, laid.hand)))]
        options = _ranked(self._discards(laid, fullest, tactics.worth_throwing(laid)))
        likeliest = [o.moves[-1].card for o in options if isinstance(o.moves[-1], Discard)]
        if view.contract and not view.is_down(view.seat):
            others = [way for way in others if any(isinstance(move, Down) for move in way)]
            others = others[:_CONTRACTS_WEIGHED]
        else:
            others = [] if tactics.is_stalling(view) else list(_held_back(fullest, view))
        for way in others:
            try:
                laid = tactics.after_all(view, way)
            except IllegalMove:
                continue
            throwable = laid.throwable
            cards = [card for card in likeliest if card in throwable][:_DISCARDS_TRIED]
            options += self._discards(laid, way, cards)
        return options

    def _discards(self, view: View, laid: Sequence[Move], cards: Sequence[Card]) -> list[Option]:
        hand = WeighedHand(view, self.reading)
        return [self._option((*laid, Discard(card)), hand, "discarded", card) for card in cards]

    def _option(
        self,
        moves: tuple[Move, ...],
        hand: WeighedHand,
        occasion: Occasion,
        without: Card | None = None,
    ) -> Option:
        features = hand.features(self._table, occasion, without)
        return Option(moves, self.worth(features), features)

    def _going_out(self, moves: tuple[Move, ...]) -> Option:
        """Return the option of going out by these moves, taking the others' cards as average.

        With a contract the lead is over the mean of their hands. Without one, it is their sum.
        """
        view = self.view
        caught = sum(map(view.held, view.others)) * self.reading.unit
        return Option(moves, caught / len(view.others) if view.contract else caught, None)


def _ranked(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.worth)


def _held_back(way: tuple[Move, ...], view: View) -> Iterator[tuple[Move, ...]]:
    """Yield variants of `way` that lay less.

    Cards that stay in the hand open nothing to the others, and can still be melded another way.
    """
    swaps = tuple(move for move in way if isinstance(move, Swap))
    lays = [at for at, move in enumerate(way) if not isinstance(move, Swap)]
    if len(lays) > _LAYS_HELD_BACK:
        yield swaps
    for number in range(1, _LAYS_HELD_BACK + 1):
        for held in combinations(lays[-_LAYS_HELD_BACK:], number):
            yield tuple(move for at, move in enumerate(way) if at not in held)
    # A long meld can spare a card, to be the discard when a pair is completed.
    for at, move in enumerate(way if view.position.rules.final_discard == "required" else ()):
        if isinstance(move, Down) and len(move.melds[0]) > 3:
            yield (*way[:at], Down((move.melds[0][1:],)), *way[at + 1 :])
