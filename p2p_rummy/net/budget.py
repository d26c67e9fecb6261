"""A limit on a rate."""


class Budget:
    """A budget is a token bucket, which gains `rate` a second and saves up at most `burst`."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, 0.0

    def spend(self, amount: float, now: float) -> float:
        """Spend the amount. Return the seconds that the overdraft takes to clear, or 0 if none."""
        self._left = min(self._burst, self._left + (now - self._at) * self._rate) - amount
        self._left, self._at = max(self._left, -self._burst), now
        return max(-self._left / self._rate, 0.0)
