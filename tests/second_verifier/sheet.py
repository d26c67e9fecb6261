"""The score sheet: the rules' scoring, and what section 5 of protocol.md gives an entrant."""

from collections import Counter

from .deck import game_of, has_deals, lowest_wins
from .form import Item
from .play import Play


class Sheet:
    def __init__(self, rules: Item, most_hands: int) -> None:
        self.hands: list[dict[int, int]] = []  # A seat that was out has no points for the hand.
        self._rules = rules
        self._most_hands = most_hands
        self._sign = -1 if lowest_wins(rules) else 1
        self._worsts: list[int] = []  # These count only the seats that played a hand to its end.
        self._downs: Counter[int] = Counter()

    def score(self, play: Play) -> None:
        points = play.points()
        self.hands.append(points)
        self._worsts.append(min(points.values(), key=lambda each: each * self._sign))
        self._downs.update(play.down & points.keys())

    def total(self, seat: int) -> int:
        return sum(hand.get(seat, 0) for hand in self.hands)

    def deal_of(self, seat: int) -> int:
        """The next that it plays, counted from 0."""
        return self._downs[seat] if self._rules.get("stay_until_down") else len(self.hands)

    def winners(self, seats: list[int]) -> list[int]:
        best = max(map(self._merit, seats))
        return [seat for seat in seats if self._merit(seat) == best]

    def is_full(self, seats: list[int]) -> bool:
        if len(self.hands) == self._most_hands:
            return True
        if has_deals(self._rules):
            return max(map(self.deal_of, seats)) == len(self._rules["deals"])
        plays_on = game_of(self._rules) == "500" and len(self.winners(seats)) > 1
        return max(map(self.total, seats)) >= self._rules["target_score"] and not plays_on

    def seat_latecomer(self, seat: int, remaining: list[int]) -> None:
        last = min(remaining, key=self._merit)
        self._downs[seat] = self._downs[last]
        for hand in self.hands:
            hand[seat] = hand[last]

    def seat_again(self, seat: int) -> None:
        for hand, worst in zip(self.hands, self._worsts, strict=True):
            hand.setdefault(seat, worst)

    def charge(self, seat: int, number: int, value: int) -> None:
        """Charges a seat for the cards that it left with, in a hand that is counted from 0."""
        worst = self._worsts[number]
        self.hands[number][seat] = max(worst, value) if self._sign < 0 else worst - value

    def _merit(self, seat: int) -> tuple[int, int]:
        return self.deal_of(seat), self.total(seat) * self._sign
