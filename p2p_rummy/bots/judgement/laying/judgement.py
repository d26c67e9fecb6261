"""The options of one decision, in a game in which cards are laid on the table.

A *way* is a list of moves that lay cards, and the *fullest* way lays the most. There are too many
ways to play a turn to weigh them all, so only the fullest and a few others are tried.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations
from typing import ClassVar

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.laying import endings
from p2p_rummy.bots.judgement.laying.describing import HandDescriber, Occasion
from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.table import table_of
from p2p_rummy.bots.judgement.options import Forecasters, Judgement, Option, ranked
from p2p_rummy.bots.judgement.stakes import Stakes
from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Allow, Discard, Down, Draw, MayI, Move, Pass, Swap, Take
from p2p_rummy.rules.view import View

_LAYS_HELD_BACK = 3  # Any combination of this many of a turn's last lays may be held back.
_DISCARDS_TRIED = 2  # How many discards are tried with each way to lay but the fullest.
_CONTRACTS_WEIGHED = 12  # How many ways to go down are weighed besides the fullest.
_TAKES_WEIGHED = 6  # So many ways to take and lay at once are weighed: the deepest and shallowest.
# A hand of this size buys only if it must, because the networks were fitted to too few like it.
_FULL_HAND = 26
_RELUCTANCE = 0.02  # Holding cards back must gain this many average cards.
_STILL_HELD = 0.5  # A later loss grows with this power of the points that are held now.
_FEW_CARDS = 3  # With so few cards in another hand, or rounds in the stock, the hand may soon end.
_NEARLY_LOST = 0.2  # If going out leaves less chance of the game than this, it may play on.


class LayingJudgement(Judgement):
    describer: ClassVar[type[HandDescriber]]  # Each game names its own.
    takes_every_gain: ClassVar[bool] = True  # See `_taking_or_not`.

    def __init__(self, view: View, forecasters: Forecasters) -> None:
        super().__init__(view, forecasters)
        self._guesses = Guesses(view)
        self.unit, self._table = self._guesses.unit, table_of(self._guesses)
        self._endings = endings.Endings(view, self.unit)
        self._hand = self.describer(view, self._guesses)
        # The sizes of a win and a loss are forecast once, for the hand as it is. Forecasts for each
        # option would differ more by their errors than the options do in their worth.
        (outlook,) = self._outlooks([self._hand.features(self._table, "drawing")])
        self._win, self._loss = (max(size * self.unit, 1.0) for size in (outlook.win, outlook.loss))
        laid = view.points_laid or 0
        won, lost = (
            self._endings.expected(ending, self._loss, self._win, laid)
            for ending in (endings.OUT, endings.LATER)
        )
        self.stakes = Stakes(view, self.unit, self._endings.typical(laid), won, lost)
        self._premium = cache(self._premium_of)

    def options(self) -> list[Option]:
        view = self.view
        if view.phase == "play":
            return ranked(self._turns(view))
        return ranked(self._buying_or_not() if view.phase == "offer" else self._taking_or_not())

    def of_move(self, move: Move) -> Option:
        view = self.view
        if isinstance(move, Discard):
            if len(view.hand) == 1:
                return self._going_out((move,), view)
            return self._discards(view, (), [move.card])[0]
        if view.phase == "offer":
            return next(option for option in self._buying_or_not() if option.moves[0] == move)
        return self._declining() if isinstance(move, Draw | Allow | Pass) else self._after(move)

    def _buying_or_not(self) -> list[Option]:
        """Return the options of a May I. A buy that no good player would pass up rules passing out.

        A hand that is huge, or must go down all at once, buys no other card but a wild.
        """
        view = self.view
        hand = self.describer(view, self._guesses, view.position.discards[-1:])
        (passing,) = self._weighed(hand, "passing", [((Pass(),), view.top)])
        (buying,) = self._weighed(hand, "buying", [((MayI(),), None)])
        if tactics.must_buy(view):
            return [buying, passing._replace(is_ruled_out=True)]
        is_wild = view.top is not None and view.position.rules.is_wild(view.top)
        may = len(view.hand) < _FULL_HAND and (is_wild or not view.all_at_once)
        return [passing, buying._replace(is_ruled_out=not may)]

    def _taking_or_not(self) -> list[Option]:
        """Return the option of leaving the discards, and those of taking some.

        A discard that lets the seat lay more is always taken, except where the pile is spread out
        or there is an opening to make: the networks for those games judge that too. A discard that
        would only prolong a stalling hand is never taken.
        """
        view, terms = self.view, self.view.position.rules.terms
        ways = [ways[0] for ways in view.takes.values()]
        if len(ways) > _TAKES_WEIGHED:
            del ways[_TAKES_WEIGHED // 2 : -_TAKES_WEIGHED // 2]
        takes = [self._after(take) for take in ways]
        is_stalling = tactics.is_stalling(view)
        is_greedy = self.takes_every_gain and not terms.opening
        gains = bool(takes)
        if view.allows(Take()):
            taken = view.after(Take())
            gains = (is_greedy or is_stalling) and tactics.gains_by_taking(view, taken)
            keeping = self._finished(Take(), taken)
            is_idle = is_stalling and not gains and not tactics.comes_nearer(view)
            takes.append(keeping._replace(is_ruled_out=True) if is_idle else keeping)
        must_take = gains and is_greedy and not all(take.is_ruled_out for take in takes)
        return [self._declining()._replace(is_ruled_out=must_take), *takes]

    def _declining(self) -> Option:
        view = self.view
        move = Allow() if view.phase == "decide" else Draw()
        if not view.stock_size and not view.allows(move):
            left = view.position.rules.worth(view.hand)
            return self._certain((Pass(),), self._endings.now(left, view.points_laid or 0))
        return self._weighed(self._hand, "drawing", [((move,), None)])[0]

    def _after(self, move: Move) -> Option:
        return self._finished(move, self.view.after(move))

    def _finished(self, move: Move, after: View) -> Option:
        """Return the option that makes this move and then finishes the turn in the best way."""
        best = ranked(self._turns(after))[0] if after.hand else self._going_out((), after)
        return best._replace(moves=(move, *best.moves))

    def _turns(self, view: View) -> list[Option]:
        """Return the ways to play the rest of a turn, each ending in a discard or in going out.

        The fullest way to lay is tried with every discard worth making, and each other way with
        only the best few of those.
        """
        fullest, *others = view.lays
        laid = tactics.after_all(view, fullest)
        if len(laid.hand) < 2:
            return self._out_or_not(view, fullest, laid)
        options = ranked(self._discards(laid, fullest, self._worth_throwing(laid)))
        likeliest, fewest = [option.moves[-1].from_hand[0] for option in options], len(laid.hand)
        if view.contract and not view.is_down(view.seat):
            others = [way for way in others if any(isinstance(move, Down) for move in way)]
            others = others[:_CONTRACTS_WEIGHED]
        else:
            others = [] if tactics.is_stalling(view) else list(_held_back(fullest, view))
        for way, laid in _legal(view, others):
            throwable = laid.throwable
            cards = [card for card in likeliest if card in throwable][:_DISCARDS_TRIED]
            # If holding cards back is only about as good, a player would rather lay them.
            reluctance = _RELUCTANCE * self.unit * (len(laid.hand) > fewest)
            weighed = self._discards(laid, way, cards)
            options += [option._replace(worth=option.worth - reluctance) for option in weighed]
        return options

    def _out_or_not(self, view: View, fullest: tuple[Move, ...], laid: View) -> list[Option]:
        """Return the option of going out, and those of playing on if that would lose the game."""
        options = [self._going_out((*fullest, *map(Discard, laid.hand)), laid)]
        result = self._endings.now(None, laid.points_laid or 0)
        if (
            not view.contract
            and self.stakes.chance(result) < _NEARLY_LOST
            and self.stakes.ends(result)
        ):
            ways = [] if tactics.is_stalling(view) else _held_back(fullest, view)
            for way, kept in _legal(view, list(ways)):
                if len(kept.hand) > 1:
                    options += self._discards(kept, way, self._worth_throwing(kept))
        return options

    def _worth_throwing(self, view: View) -> Sequence[Card]:
        """Return the discards to weigh. A wild is among them only if the hand may soon end."""
        cards, rules = view.throwable, view.position.rules
        threats = [view.held(seat) for seat in view.others if tactics.may_lay_off(view, seat)]
        runs_out = rules.stock_refills == 0 and view.stock_size <= _FEW_CARDS * len(view.others)
        if runs_out or min(threats, default=_FEW_CARDS + 1) <= _FEW_CARDS:
            return cards
        return [card for card in cards if not rules.is_wild(card)] or cards

    def _discards(self, view: View, laid: Sequence[Move], cards: Sequence[Card]) -> list[Option]:
        """Weigh each discard after the moves `laid`, and rule out one that puts the next out."""
        choices = [((*laid, Discard(card)), card) for card in cards]
        hand = self._hand if view is self.view else self.describer(view, self._guesses)
        options = self._weighed(hand, "discarded", choices)
        return [
            option._replace(is_ruled_out=True) if tactics.puts_out(view, card) else option
            for option, card in zip(options, cards, strict=True)
        ]

    def _weighed(
        self,
        hand: HandDescriber,
        occasion: Occasion,
        choices: Sequence[tuple[tuple[Move, ...], Card | None]],
    ) -> list[Option]:
        """Return an option for each choice, which is some moves and the card that they lose."""
        situations = [hand.features(self._table, occasion, card) for _, card in choices]
        laid, options = hand.view.points_laid or 0, []
        outlooks = self._outlooks(situations)
        for (moves, card), features, outlook in zip(choices, situations, outlooks, strict=True):
            premium_of = partial(self._premium, hand.points(card), laid)
            option = self._expected(moves, features, outlook, premium_of)
            # The networks leave out the points that are on the table already.
            banked = self._endings.lead_on_the_table(laid)
            options.append(option._replace(worth=option.worth + banked, banked=banked))
        return options

    def _premium_of(self, held: int, laid: int, ending: str) -> float:
        """Price an ending for the game, if the option leaves so many points held and laid."""
        if ending not in endings.CAUGHT_AT_ONCE:
            # Some of the points that are held now will have gone before a later ending.
            held = round(self._loss * (held / max(self._hand.points(None), 1)) ** _STILL_HELD)
        return self.stakes.premium(self._endings.expected(ending, held, self._win, laid))

    def _going_out(self, moves: tuple[Move, ...], laid: View) -> Option:
        in_one_turn = not self.view.is_down(self.view.seat)
        return self._certain(moves, self._endings.now(None, laid.points_laid or 0, in_one_turn))


def _legal(view: View, ways: Sequence[tuple[Move, ...]]) -> Iterator[tuple[tuple[Move, ...], View]]:
    """Yield each of the ways that is legal, with the view after it."""
    for way in ways:
        try:
            laid = tactics.after_all(view, way)
        except IllegalMove:
            continue
        yield way, laid


def _held_back(way: tuple[Move, ...], view: View) -> Iterator[tuple[Move, ...]]:
    """Yield variants of `way` that lay less.

    Cards that stay in the hand open nothing to the others, and can still be melded another way.
    """
    swaps = tuple(move for move in way if isinstance(move, Swap))
    lays = [at for at, move in enumerate(way) if not isinstance(move, Swap)]
    if len(lays) > _LAYS_HELD_BACK:
        yield swaps
    if swaps and not view.is_down(view.seat):
        yield ()
    for number in range(1, _LAYS_HELD_BACK + 1):
        for held in combinations(lays[-_LAYS_HELD_BACK:], number):
            yield tuple(move for at, move in enumerate(way) if at not in held)
    # A long meld can spare a card, to be the discard when a pair is completed.
    for at, move in enumerate(way if view.position.rules.final_discard == "required" else ()):
        if isinstance(move, Down) and len(move.melds[0]) > 3:
            yield (*way[:at], Down((move.melds[0][1:], *move.melds[1:])), *way[at + 1 :])
