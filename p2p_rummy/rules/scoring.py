"""The points of a hand, and the standing of a game."""

from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import NamedTuple

from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import Rules

MAX_HANDS = 1000


def hand_points(position: Position) -> dict[int, int]:
    """What each seat adds to its score. The hand is over, and every card is face up."""
    value = position.rules.value
    left = {seat: sum(map(value, position.cards(seat))) for seat in position.hands}
    return position.rules.game.points(left, position.went_out)


def _worst(rules: Rules, points: Collection[int]) -> int:
    return max(points) if rules.game.lowest_wins else min(points)


class Standing(NamedTuple):
    """The totals in seat order: now, and as they stood after each hand."""

    scores: tuple[int, ...]
    history: tuple[tuple[int, ...], ...] = ()
    points: tuple[Mapping[int, int], ...] = ()  # of each hand, for the seats that it has scored

    @property
    def hands(self) -> int:
        return len(self.history)

    def after(self, position: Position) -> "Standing":
        points = hand_points(position)
        scores = tuple(score + points.get(seat, 0) for seat, score in enumerate(self.scores, 1))
        return Standing(scores, (*self.history, scores), (*self.points, points))

    def caught_up(self, seat: int, rules: Rules) -> "Standing":
        """Each hand that the seat missed or left scores the worst that anyone scored in it."""
        points = tuple({seat: _worst(rules, hand.values())} | dict(hand) for hand in self.points)
        totals = list(accumulate(hand[seat] for hand in points))
        history = tuple(
            (*row[: seat - 1], total, *row[seat:])
            for row, total in zip(self.history, totals, strict=True)
        )
        return Standing(history[-1], history, points) if history else self

    def with_latecomer(self, seats: Collection[int], rules: Rules) -> "Standing":
        """One more seat, level with the last of `seats`: it takes over that player's column."""
        worst = _worst(rules, [self.scores[seat - 1] for seat in seats])
        last = next(seat for seat in sorted(seats) if self.scores[seat - 1] == worst)
        new = len(self.scores) + 1
        return Standing(
            (*self.scores, worst),
            tuple((*row, row[last - 1]) for row in self.history),
            tuple({**hand, new: hand[last]} for hand in self.points),
        )

    def is_final(self, rules: Rules, seats: Collection[int], most_hands: int = MAX_HANDS) -> bool:
        if len(seats) < 2 or self.hands >= most_hands:
            return True
        return rules.game.is_over(self.hands, (self.scores[seat - 1] for seat in seats))

    def winners(self, rules: Rules, seats: Collection[int]) -> tuple[int, ...]:
        """Among `seats`, those who stayed to the end. Ties share."""
        best = (min if rules.game.lowest_wins else max)(self.scores[seat - 1] for seat in seats)
        return tuple(seat for seat in sorted(seats) if self.scores[seat - 1] == best)
