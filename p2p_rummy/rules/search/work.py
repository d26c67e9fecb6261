"""A limit on the work of a search.

It counts steps and not time, so that a search gives the same answer on every machine.
"""

import math


class Spent(Exception):
    """The steps are used up, so the search must make do with the best that it has found."""


class Work:
    """A search spends from this budget of steps, each of which is about a microsecond's work."""

    def __init__(self, steps: float = math.inf) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise Spent
