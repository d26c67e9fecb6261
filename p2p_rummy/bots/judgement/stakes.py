"""What the points of this hand mean for the game, given the totals and the way that it ends.

The networks know only the lead in one hand. But a loss of 23 may end the game where a loss of 11
would not, and a house rule may pay a bonus that they never saw. So each way in which the hand may
end is priced here. Its *premium* is what it is worth for the game, beyond the lead that the
networks count for it. Premiums are in points too. They are near zero early in a game with no bonus.

The chance of the game comes from a simple model. Each hand still to come moves the difference
between two totals by a random *swing*, and the totals near the target at a steady *pace*.

All lists of points have this seat first, and then the others in playing order.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.rules.view import View

_SPREAD = 1.25  # The swing is this many times the margin of a typical hand.
_LOGISTIC = 1.7  # The logistic function of this many times z is nearly the normal distribution's.
# An average card of lead is always worth this much of a game. So a seat that can no longer win, or
# no longer lose, still plays for points.
_LEAST_WORTH_OF_A_CARD = 0.0002


class HandResult(NamedTuple):
    """The points of every seat for one way in which the hand may end."""

    counted: Sequence[float]  # As the networks count them, with no house rule's bonus or doubling.
    paid: Sequence[float]  # As this table scores them.
    doubt: float  # The points may be off by about this much.


class Stakes:
    """The stakes of one decision.

    `typical` is a typical win in any hand. `won` and `lost` are the likeliest ways for this hand to
    end. The scale is set so that those two have the same premium, and so a small error in their
    chances moves no choice.
    """

    def __init__(
        self, view: View, unit: float, typical: HandResult, won: HandResult, lost: HandResult
    ) -> None:
        rules = view.position.rules
        self._sign = -1 if rules.terms.lowest_wins else 1
        self._totals = [view.scores[seat - 1] for seat in (view.seat, *view.others)]
        # A game with contracts has no target. It ends with its last deal.
        self._target = None if view.contract else rules.target_score
        self._deals_to_come = max(len(rules.terms.deals) - view.deal, 0)
        self._pace = max(sum(map(abs, typical.paid)) / len(typical.paid), 1.0)
        self._swing = _SPREAD * max(abs(typical.paid[0] - typical.paid[1]), 1.0)
        self._least_slope = _LEAST_WORTH_OF_A_CARD / unit
        high, low = self._utility(won), self._utility(lost)
        self._middle = (high + low) / 2
        # One point of lead is worth this much of a game.
        apart = max(self.lead(won.paid) - self.lead(lost.paid), 1.0)
        self._slope = max((high - low) / apart, self._least_slope)

    def lead(self, points: Sequence[float]) -> float:
        """Return the margin by which these points put this seat ahead of the others' mean."""
        return self._sign * (points[0] - sum(points[1:]) / (len(points) - 1))

    def premium(self, result: HandResult) -> float:
        return (self._utility(result) - self._middle) / self._slope - self.lead(result.counted)

    def _utility(self, result: HandResult) -> float:
        return self.chance(result) + self._least_slope * self.lead(result.paid)

    def ends(self, result: HandResult) -> bool:
        """Tell whether this result would bring a total to the target."""
        return self._target is not None and max(self._after(result)) >= self._target

    def _after(self, result: HandResult) -> list[float]:
        return [total + points for total, points in zip(self._totals, result.paid, strict=True)]

    def chance(self, result: HandResult) -> float:
        """Estimate the chance that this seat wins the game, if the hand has this result."""
        totals, doubt = self._after(result), max(result.doubt, 0.1)
        if self._target is None:
            return self._of_leading(totals, doubt, self._deals_to_come)
        second, first = sorted(totals)[-2:]
        ends = _logistic((first - self._target + 0.5) / doubt)
        hands_to_come = 1 + max(self._target - (first + second) / 2, 0) / self._pace
        going_on = self._of_leading(totals, doubt, hands_to_come)
        return going_on + ends * (self._of_leading(totals, doubt, 0) - going_on)

    def _of_leading(self, totals: Sequence[float], doubt: float, hands: float) -> float:
        """Estimate the chance that this seat is the best placed after so many more hands."""
        scale = self._sign * _LOGISTIC / math.sqrt(doubt**2 + hands * self._swing**2)
        return 1 / sum([math.exp(min(scale * (total - totals[0]), 50)) for total in totals])


def _logistic(z: float) -> float:
    return 1 / (1 + math.exp(min(-_LOGISTIC * z, 50)))
