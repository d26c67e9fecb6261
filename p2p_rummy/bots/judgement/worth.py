"""The points by which a seat can expect to beat the others in this hand, from its outlook.

A small network for each stage gives three numbers: a part that is certain, and how much of the
points in hand, and of those that can't be laid, to add to it. `benchmarks/fitting` fits them.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul

from p2p_rummy.bots.judgement.features import Features, Numbers

Layer = Sequence[Sequence[float]]  # a row for each unit: its bias, and then its weights
CARDS_A_UNIT = 4  # of a network's answer


class ValueNetwork:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._first, *self._later = layers
        self._from_table = lru_cache(maxsize=2)(self._weigh_table)

    def __call__(self, features: Features) -> float:
        """In average cards."""
        own = (*features.progress, *features.points, *features.gift, *features.openings)
        sums = [sum(map(mul, row, own), start) for start, row in self._from_table(features.table)]
        for layer in self._later:
            inputs = [1.0, *[value if value > 0 else 0.0 for value in sums]]
            sums = [sum(map(mul, row, inputs)) for row in layer]
        return CARDS_A_UNIT * (
            sums[0] + sums[1] * features.points[0] + sums[2] * features.points[1]
        )

    def _weigh_table(self, table: Numbers) -> list[tuple[float, Sequence[float]]]:
        inputs = (1.0, *map(float, table))
        return [(sum(map(mul, row, inputs)), row[len(inputs) :]) for row in self._first]


@cache
def fitted() -> Mapping[str, ValueNetwork]:
    stages = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return {stage: ValueNetwork(layers) for stage, layers in stages.items()}
