"""The score sheet: the rules' scoring, and what section 5 of protocol.md gives an entrant."""

from .deck import JOKER, is_basic, rank_of
from .form import Item


class Sheet:
    def __init__(self, rules: Item, most_hands: int) -> None:
        self.hands: list[dict[int, int]] = []  # A seat that was out has no points for the hand.
        self._rules = rules
        self._most_hands = most_hands
        self._best, self._worst = (max, min) if is_basic(rules) else (min, max)

    def score(self, left: dict[int, list[str]]) -> None:
        points = {seat: sum(map(self._value, faces)) for seat, faces in left.items()}
        if is_basic(self._rules):
            points = {seat: 0 if left[seat] else sum(points.values()) for seat in left}
        self.hands.append(points)

    def total(self, seat: int) -> int:
        return sum(hand.get(seat, 0) for hand in self.hands)

    def winners(self, seats: list[int]) -> list[int]:
        best = self._best(map(self.total, seats))
        return [seat for seat in seats if self.total(seat) == best]

    def is_full(self, seats: list[int]) -> bool:
        if len(self.hands) == self._most_hands:
            return True
        if is_basic(self._rules):
            return max(map(self.total, seats)) >= self._rules["target_score"]
        return len(self.hands) == len(self._rules["deals"])

    def seat_latecomer(self, seat: int, remaining: list[int]) -> None:
        last = self._worst(remaining, key=self.total)
        for hand in self.hands:
            hand[seat] = hand[last]

    def seat_again(self, seat: int) -> None:
        for hand in self.hands:
            hand.setdefault(seat, self._worst(hand.values()))

    def _value(self, face: str) -> int:
        points = self._rules["points"]
        if face == JOKER:
            return points["wild"]
        rank = rank_of(face)
        if rank in (own := dict(points["ranks"])):
            return own[rank]
        if rank in self._rules["wild_ranks"]:
            return points["wild"]
        return points["ace"] if rank == 1 else points["court"] if rank > 10 else rank
