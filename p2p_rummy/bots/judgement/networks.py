"""The networks that turn `Features` into an outlook for the hand, and the files of their weights.

Each stage has two small networks, fully connected, with a ReLU between their layers.

- The *lead* network gives three numbers. The first counts as it is, the second is multiplied by the
  points in hand, and the third by the points that can't be laid. Their sum is the lead.
- The *ending* network takes the same inputs, and then the lead. It gives the size of a win, the
  size of a loss, and for each way in which the hand can end a number whose softmax is its chance.

`benchmarks/fitting` makes the files in `weights/`. It does the same sums with NumPy, in batches. A
bot makes too few of them to be worth that library's size and its time to load.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import compress
from operator import mul
from typing import NamedTuple

import msgspec

from p2p_rummy.bots.judgement.features import Features, HandPoints, Inputs, Stage

CARDS_A_UNIT = 4  # One unit of a network's answer stands for this many average cards.

# The first row has each neuron's bias. Then each input has a row, with its weight in each neuron.
Layer = list[list[float]]


class StageWeights(msgspec.Struct):
    inputs: list[str]
    endings: list[str]
    lead: list[Layer]
    ending: list[Layer]


class Weights(msgspec.Struct):
    """What a weights file holds, as JSON."""

    hands: int  # How many were played to fit the weights, in all fittings so far.
    stages: dict[str, StageWeights]


class Outlook(NamedTuple):
    """What a seat can expect from the hand. Points are in average cards."""

    lead: float  # By how much the seat will beat the mean of the others.
    win: float  # The size of a win. Each game's judgement says what that measures.
    loss: float
    chances: Sequence[float]  # One for each of the stage's endings.


# A forecaster gives the outlook of each of some situations, which are all of one stage.
Forecaster = Callable[[Sequence[Features]], list[Outlook]]


class NeuralNetwork:
    def __init__(self, layers: Sequence[Layer], table_inputs: int) -> None:
        first, *self._later = layers
        self._table_rows, self._own_rows = first[: table_inputs + 1], first[table_inputs + 1 :]
        # All the choices of one decision share the table's part, so it is weighed only once.
        self._from_table = lru_cache(maxsize=2)(lambda table: _sums(self._table_rows, table))

    def __call__(self, table: Inputs, own: Sequence[float]) -> list[float]:
        sums = _sums([self._from_table(table), *self._own_rows], own)
        for layer in self._later:
            sums = _sums(layer, [value if value > 0 else 0.0 for value in sums])
        return sums


def _sums(layer: Layer, inputs: Sequence[float]) -> list[float]:
    """Return the sum of each neuron. Most inputs are zero, and their rows are skipped."""
    live = [1.0, *map(float, filter(None, inputs))]
    neurons = zip(*compress(layer, [1.0, *inputs]), strict=True)
    return [sum(map(mul, weights, live)) for weights in neurons]


def forecaster(stage: Stage, weights: StageWeights) -> Forecaster:
    """Return the stage's forecaster, or raise ValueError if the weights are for other inputs."""
    fitted, wanted = [*weights.inputs, *weights.endings], [*stage.inputs, *stage.endings]
    if fitted != wanted:
        differences = ", ".join(sorted({*fitted} ^ {*wanted})) or "their order"  # no words
        raise ValueError(
            f"The weights for '{stage.name}' were fitted to other inputs or endings than the code "
            f"has. They differ in {differences}. Run: python -m benchmarks.fitting {stage.game}"
        )
    table_inputs = len(stage.table._fields)
    of_lead, of_ending = (
        NeuralNetwork(weights.lead, table_inputs),
        NeuralNetwork(weights.ending, table_inputs),
    )

    def outlook(features: Features) -> Outlook:
        own, points = features.own, features.parts[HandPoints]
        plain, by_held, by_left = of_lead(features.table, own)
        lead = plain + by_held * points.held + by_left * points.left
        win, loss, *odds = of_ending(features.table, [*own, lead])
        most = max(odds)
        shares = [math.exp(each - most) for each in odds]
        whole = sum(shares)
        chances = [share / whole for share in shares]
        return Outlook(CARDS_A_UNIT * lead, CARDS_A_UNIT * win, CARDS_A_UNIT * loss, chances)

    return lambda situations: list(map(outlook, situations))


@cache
def shipped_weights(game: str) -> Weights:
    text = files(__package__).joinpath("weights", f"{game}.json").read_bytes()
    return msgspec.json.decode(text, type=Weights)


@cache
def shipped(stage: Stage) -> Forecaster:
    return forecaster(stage, shipped_weights(stage.game).stages[stage.name])
