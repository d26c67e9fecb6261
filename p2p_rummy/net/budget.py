"""A limit on a rate."""


class Budget:
    """A token bucket: `rate` a second, and at most `burst` saved up."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, 0.0

    def spend(self, amount: float, now: float) -> float:
        """The seconds by which this overdraws it."""
        self._left = min(self._burst, self._left + (now - self._at) * self._rate) - amount
        self._left, self._at = max(self._left, -self._burst), now
        return max(-self._left / self._rate, 0.0)
