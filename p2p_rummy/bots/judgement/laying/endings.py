"""The ways in which a hand of a laying game can end, and what each seat would then score.

To be caught *at once* is to be caught before one's next turn, and so with exactly the cards that
one holds. A hand ends *in one turn* if whoever goes out had laid nothing before, which some tables
double.

The networks forecast two sizes. That of a *win* is the mean of the points left in the other hands.
That of a *loss* is the points left in this one, if it is caught later or the hand is blocked.
"""

from collections.abc import Sequence

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.stakes import HandResult
from p2p_rummy.rules.view import View

# The weights files have these names.
OUT, OUT_IN_ONE_TURN, BLOCKED = "out", "out in one turn", "blocked"  # no words
AT_ONCE, AT_ONCE_IN_ONE_TURN = "caught at once", "caught at once in one turn"  # no words
LATER, LATER_IN_ONE_TURN = "caught later", "caught later in one turn"  # no words
ENDINGS = OUT, OUT_IN_ONE_TURN, AT_ONCE, AT_ONCE_IN_ONE_TURN, LATER, LATER_IN_ONE_TURN, BLOCKED
GOING_OUT, CAUGHT_AT_ONCE = (OUT, OUT_IN_ONE_TURN), (AT_ONCE, AT_ONCE_IN_ONE_TURN)
IN_ONE_TURN = OUT_IN_ONE_TURN, AT_ONCE_IN_ONE_TURN, LATER_IN_ONE_TURN

_TYPICAL_LOSS = 4.5  # Whoever is caught typically holds this many average cards.
_DOUBT = 0.55  # Points that are only expected may be off by this share.
_LAID_FOR_EACH_DRAWN = 0.8  # So many more cards will be laid for each that is still in the stock.


class Endings:
    """The result of each ending, for one decision."""

    def __init__(self, view: View, unit: float) -> None:
        self._rules, self._unit = view.position.rules, unit
        self._bonus = self._rules.deal(view.deal).bonus
        held = [view.held(seat) for seat in view.others]
        # How large each other hand is, against their mean.
        self._shares = [cards * len(held) / sum(held) for cards in held]
        self._held_now = [_held_now(view, seat, unit) for seat in view.others]
        # If another seat goes out, it is taken to be the nearest. We keep its place in a result.
        nearest = min(view.others, key=lambda s: (not tactics.may_lay_off(view, s), view.held(s)))
        self._rival = 1 + view.others.index(nearest)
        is_scored = self._laid_cards_score = view.points_laid is not None
        self._laid = [view.laid(seat) if is_scored else 0 for seat in view.others]
        # The points that each seat is still expected to lay, where those score.
        self._to_lay = is_scored * _LAID_FOR_EACH_DRAWN * view.stock_size * unit / (len(held) + 1)

    def lead_on_the_table(self, laid: int) -> float:
        """Return the lead that this seat has on the table, with so many points of its own there."""
        return laid - sum(self._laid) / len(self._laid)

    def typical(self, laid: int) -> HandResult:
        """Return the result of a typical win."""
        size = _TYPICAL_LOSS * self._unit
        return self.expected(OUT, size, size, laid)

    def expected(self, ending: str, own: float, theirs: float, laid: int) -> HandResult:
        """Return the result of an ending, if this seat is left with `own` and others with `theirs`.

        `laid` is what this seat has on the table, in a game that scores that.
        """
        if ending in CAUGHT_AT_ONCE:
            left = [own, *self._held_now]
            # Only the winner's cards matter at a table of two, and only if they score when laid.
            unknown = sum(self._held_now) - (0 if self._to_lay else left[self._rival])
            doubt, to_lay = _DOUBT * unknown / len(self._shares), 0.0
        else:
            left = [own, *(theirs * share for share in self._shares)]
            size = theirs if ending in GOING_OUT else own
            doubt, to_lay = _DOUBT * (size + self._to_lay) + 1, self._to_lay
        winner = None if ending == BLOCKED else 0 if ending in GOING_OUT else self._rival
        table = [points + to_lay for points in (laid, *self._laid)]
        if winner and not to_lay:
            table[winner] += left[winner]
        return self._result(winner, left, table, ending in IN_ONE_TURN, doubt)

    def now(self, own: int | None, laid: int, in_one_turn: bool = False) -> HandResult:
        """Return the result of ending the hand now. The seat goes out if `own` is None."""
        doubt = _DOUBT * (self._unit * sum(self._held_now)) ** 0.5
        left = [own or 0, *self._held_now]
        winner = 0 if own is None else None
        return self._result(winner, left, [laid, *self._laid], in_one_turn, doubt)

    def _result(
        self,
        winner: int | None,
        left: list[float],
        table: Sequence[float],
        in_one_turn: bool,
        doubt: float,
    ) -> HandResult:
        if winner is not None:
            left[winner] = 0
        if self._laid_cards_score:
            points = [laid - held for laid, held in zip(table, left, strict=True)]
            return HandResult(points, points, doubt)
        times = 2 if in_one_turn and self._rules.all_in_one_turn_doubles else 1
        if self._rules.terms.lowest_wins:
            counted, bonus = left, -self._bonus
        else:
            counted = [sum(left) if at == winner else 0 for at in range(len(left))]
            bonus = self._bonus
        paid = [times * points + bonus * (at == winner) for at, points in enumerate(counted)]
        return HandResult(counted, paid, times * doubt)


def _held_now(view: View, seat: int, unit: float) -> float:
    """Estimate the points in another seat's hand, taking its hidden cards as average."""
    known = view.position.cards(seat)
    return view.position.rules.worth(known) + (view.held(seat) - len(known)) * unit
