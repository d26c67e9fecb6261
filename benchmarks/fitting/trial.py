"""The trial that says whether fitted weights are stronger than those that ship.

Both play the same deals in the same seat against the same rivals, so most of the luck cancels out.
"""

import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.fitting import tables
from benchmarks.fitting.outcomes import lead_of
from benchmarks.fitting.playing import Judging, Player

_FEWEST_DEALS = 100  # A shorter trial shows nothing.


class Estimate(NamedTuple):
    mean: float
    error: float  # This is the standard error of the mean.

    def __str__(self) -> str:
        return f"{self.mean:+.2f} ± {self.error:.2f}"


def estimate(values: Sequence[float]) -> Estimate:
    return Estimate(statistics.fmean(values), statistics.stdev(values) / len(values) ** 0.5)


def play_pairs(
    game: str, fitted: Player, shipped: Player, seed: str, seconds: float
) -> list[tuple[float, float]]:
    """Play deals for so long. Return the leads of the fitted and the shipped player in each."""
    deadline, pairs = time.monotonic() + seconds, []
    while len(pairs) < 2 or time.monotonic() < deadline:
        deal = f"trial {seed} {len(pairs)}"
        ends = (
            tables.play(game, deal, Judging(player), lambda: Judging(shipped))[1]
            for player in (fitted, shipped)
        )
        pairs.append(tuple(lead_of(end, 1) for end in ends))
    return pairs


def is_stronger(pairs: Sequence[tuple[float, float]]) -> bool:
    """Tell whether the fitted player is ahead by more than the standard error of its margin."""
    margin = estimate([fitted - shipped for fitted, shipped in pairs])
    return len(pairs) >= _FEWEST_DEALS and margin.mean > margin.error
