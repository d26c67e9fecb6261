"""The networks of `bots/judgement/networks.py` in NumPy, where they can learn, in batches."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from p2p_rummy.bots.judgement.features import Features, Stage
from p2p_rummy.bots.judgement.networks import CARDS_A_UNIT, Layer, Outlook, StageWeights

_LEAD_HIDDEN, _ENDING_HIDDEN = (64, 24), (32, 16)  # A new network has layers of these sizes.
_SIZES = 2  # The ending network gives the sizes of a win and a loss, before the endings.
_BATCH = 256
_DECAY = 0.03

# Each layer is a matrix whose first row has the biases, as in a weights file.
Layers = list[np.ndarray]


def run(layers: Layers, inputs: np.ndarray) -> list[np.ndarray]:
    """Return what goes into each layer, and last what comes out of the network."""
    values = [inputs]
    for layer in layers:
        sums = values[-1] @ layer[1:] + layer[0]
        values.append(sums if layer is layers[-1] else np.maximum(sums, 0))
    return values


def descend(
    layers: Layers,
    batch: Callable[[np.ndarray], tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]],
    rows: int,
    steps: int,
    rate: float,
    rng: np.random.Generator,
) -> Layers:
    """Return the layers after so many steps of AdamW.

    `batch` takes the numbers of some rows. It returns their inputs, and a function from the
    network's outputs to the gradient of the loss. Moves differ by little, so the noise of the
    single steps matters: the result is the mean of the weights over the last two thirds of them.
    """
    layers = [layer.copy() for layer in layers]
    means, squares, total = ([np.zeros_like(layer) for layer in layers] for _ in range(3))
    for step in range(1, steps + 1):
        inputs, gradient_of = batch(rng.integers(rows, size=_BATCH))
        *values, outputs = run(layers, inputs)
        blame = gradient_of(outputs) / _BATCH
        for at in reversed(range(len(layers))):
            gradient = np.vstack([blame.sum(0), values[at].T @ blame])
            if at:
                blame = (blame @ layers[at][1:].T) * (values[at] > 0)
            means[at] += 0.1 * (gradient - means[at])
            squares[at] += 0.002 * (gradient**2 - squares[at])
            spread = np.sqrt(squares[at] / (1 - 0.998**step)) + 1e-6
            # The rate rises over the first steps, while the spread is still a poor estimate.
            layers[at] -= rate * min(step / 50, 1) * (means[at] / spread + _DECAY * layers[at])
            if step > steps // 3:
                total[at] += layers[at]
    return [layer / (steps - steps // 3) for layer in total]


class Networks(NamedTuple):
    """These are the two networks of one stage."""

    inputs: list[str]
    lead: Layers
    ending: Layers

    def multipliers(self, rows: np.ndarray) -> np.ndarray:
        """Return what each of the lead network's three outputs is multiplied by."""
        at = self.inputs.index("HandPoints.held")
        return np.hstack([np.ones((len(rows), 1), np.float32), rows[:, at : at + 2]])

    def leads(self, rows: np.ndarray) -> np.ndarray:
        return (run(self.lead, rows)[-1] * self.multipliers(rows)).sum(1, keepdims=True)

    def outlooks(self, rows: np.ndarray) -> np.ndarray:
        """Return a row for each row of inputs: the lead, the two sizes, and the chances."""
        leads = self.leads(rows)
        return np.hstack([leads, sizes_and_chances(run(self.ending, np.hstack([rows, leads]))[-1])])

    def forecast(self, situations: Sequence[Features]) -> list[Outlook]:
        found = self.outlooks(
            np.array([[*each.table, *each.own] for each in situations], np.float32)
        )
        found[:, : 1 + _SIZES] *= CARDS_A_UNIT
        return [Outlook(lead, win, loss, chances) for lead, win, loss, *chances in found.tolist()]

    def as_weights(self, stage: Stage) -> StageWeights:
        lead, ending = (
            [layer.astype(float).round(4).tolist() for layer in layers]
            for layers in (self.lead, self.ending)
        )
        return StageWeights(self.inputs, list(stage.endings), lead, ending)


def sizes_and_chances(outputs: np.ndarray) -> np.ndarray:
    odds = outputs[:, _SIZES:]
    shares = np.exp(odds - odds.max(1, keepdims=True))
    return np.hstack([outputs[:, :_SIZES], shares / shares.sum(1, keepdims=True)])


def carried_over(stage: Stage, before: StageWeights | None, rng: np.random.Generator) -> Networks:
    """Return networks for the stage's present inputs, with the weights `before` where they apply.

    An input keeps its weights by its name, and a new one starts with none. So the networks play as
    they did. What has no weights to start from gets random ones.
    """
    inputs = len(stage.inputs)
    lead = _random((inputs, *_LEAD_HIDDEN, 3), rng)
    ending = _random((inputs + 1, *_ENDING_HIDDEN, _SIZES + len(stage.endings)), rng)
    if before:
        lead = _by_name(before.lead, before.inputs, stage.inputs)
        if has_endings(stage, before):
            ending = _by_name(before.ending, [*before.inputs, "lead"], [*stage.inputs, "lead"])
    return Networks(stage.inputs, lead, ending)


def has_endings(stage: Stage, weights: StageWeights) -> bool:
    return weights.endings == list(stage.endings)


def _by_name(layers: list[Layer], fitted: list[str], wanted: list[str]) -> Layers:
    (biases, *rows), *later = layers
    by_name = dict(zip(fitted, rows, strict=True))
    first = [biases, *(by_name.get(name, [0.0] * len(biases)) for name in wanted)]
    return [np.array(layer, np.float32) for layer in (first, *later)]


def _random(sizes: Sequence[int], rng: np.random.Generator) -> Layers:
    layers = [
        rng.normal(0, (1 / n) ** 0.5, (1 + n, m)).astype(np.float32) for n, m in pairwise(sizes)
    ]
    layers[-1] *= 0.1
    return layers
