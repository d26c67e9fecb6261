"""The networks that turn `Features` into the lead that a seat can expect from this hand.

Each stage of play has its own small network, which is fully connected, with a ReLU between its
layers. It gives three numbers. The first counts as it is, the second is multiplied by the points in
hand, and the third by the points that can't be laid. Their sum is the worth.

`benchmarks/fitting` fits the weights, and writes them to `weights.json`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul

from p2p_rummy.bots.judgement.features import Features, Numbers

Layer = Sequence[Sequence[float]]  # Each neuron has a row: its bias, and then its weights.
CARDS_A_UNIT = 4  # One unit of a network's answer stands for this many average cards.


class ValueNetwork:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._first, *self._later = layers
        self._from_table = lru_cache(maxsize=2)(self._weigh_table)

    def __call__(self, features: Features) -> float:
        """Return the worth of the situation, in average cards."""
        own = (*features.progress, *features.points, *features.gift, *features.openings)
        sums = [sum(map(mul, row, own), start) for start, row in self._from_table(features.table)]
        for layer in self._later:
            inputs = [1.0, *[value if value > 0 else 0.0 for value in sums]]
            sums = [sum(map(mul, row, inputs)) for row in layer]
        return CARDS_A_UNIT * (
            sums[0] + sums[1] * features.points[0] + sums[2] * features.points[1]
        )

    def _weigh_table(self, table: Numbers) -> list[tuple[float, Sequence[float]]]:
        """Return each first-layer neuron's sum over the table's numbers, and its other weights.

        All the choices of one decision share those numbers, so this part is worked out only once.
        """
        inputs = (1.0, *map(float, table))
        return [(sum(map(mul, row, inputs)), row[len(inputs) :]) for row in self._first]


@cache
def fitted() -> Mapping[str, ValueNetwork]:
    """Return the network for each stage, with the weights that ship in `weights.json`."""
    stages = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return {stage: ValueNetwork(layers) for stage, layers in stages.items()}
