"""Play, fit the values to what came of it, and play again: TD(λ) over the recent hands."""

import argparse
import json
import os
from collections import defaultdict, deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import torch
from torch.optim.swa_utils import AveragedModel

from benchmarks.fitting.playing import TABLES, Trail, first_guess, play
from p2p_rummy.bots import judgement
from p2p_rummy.bots.judgement.worth import ValueNetwork

WEIGHTS = Path(judgement.__file__).with_name("weights.json")
STAGES = {"basic": ["basic"], "contract": ["building", "all at once", "down"]}
HIDDEN = 96, 32  # of a new network
TRUST_IN_OUTCOME = 0.75  # λ
ROUNDS_KEPT = 8
POINTS_AT = -17  # The points stand here among the features.


class Value(torch.nn.Module):
    """It computes the same as `ValueNetwork`, for many rows of features at once."""

    def __init__(self, inputs: int, layers: list | None) -> None:
        super().__init__()
        sizes = inputs, *(map(len, layers) if layers else (*HIDDEN, 3))
        self.layers = torch.nn.ModuleList(map(torch.nn.Linear, sizes, sizes[1:]))
        for layer, rows in zip(self.layers, map(torch.tensor, layers or ()), strict=False):
            layer.bias.data, layer.weight.data = rows[:, 0].clone(), rows[:, 1:].clone()

    def forward(self, numbers: torch.Tensor) -> torch.Tensor:
        sums = self.layers[0](numbers)
        for layer in self.layers[1:]:
            sums = layer(sums.relu())
        return sums[:, 0] + (sums[:, 1:] * numbers[:, POINTS_AT : POINTS_AT + 2]).sum(1)

    def as_rows(self) -> list:
        whole = (torch.cat([layer.bias[:, None], layer.weight], 1) for layer in self.layers)
        return [[[round(weight, 4) for weight in row] for row in rows.tolist()] for rows in whole]


class Batch:
    """The trails of one round, with each stage's features in one tensor."""

    def __init__(self, trails: list[Trail]) -> None:
        steps = [step for trail, _ in trails for step in trail]
        self.ends = [(len(trail), lead) for trail, lead in trails]
        self.places, self.numbers = defaultdict(list), {}
        for at, (stage, _) in enumerate(steps):
            self.places[stage].append(at)
        for stage, places in self.places.items():
            flat = bytearray().join(steps[at][1] for at in places)
            self.numbers[stage] = torch.frombuffer(flat, dtype=torch.float32).view(len(places), -1)

    def targets(self, values: dict[str, Value]) -> dict[str, torch.Tensor]:
        now = torch.empty(sum(length for length, _ in self.ends))
        for stage, places in self.places.items():
            now[places] = values[stage](self.numbers[stage]).detach()
        guesses, targets = now.tolist(), []
        for length, target in reversed(self.ends):
            for _ in range(length):
                targets.append(target)
                target = TRUST_IN_OUTCOME * target + (1 - TRUST_IN_OUTCOME) * guesses.pop()
        whole = torch.tensor(targets[::-1])
        return {stage: whole[places] for stage, places in self.places.items()}


def fit(batches: list[Batch], weights: dict, sweeps: int, steps: int) -> dict:
    numbers = {
        stage: torch.cat([batch.numbers[stage] for batch in batches if stage in batch.numbers])
        for stage in {stage for batch in batches for stage in batch.numbers}
    }
    values = {stage: Value(rows.shape[1], weights.get(stage)) for stage, rows in numbers.items()}
    for _ in range(sweeps):
        wanted = [batch.targets(values) for batch in batches]
        for stage, value in values.items():
            targets = torch.cat([targets[stage] for targets in wanted if stage in targets])
            # Moves differ by little, so the noise of the last steps is averaged out.
            average = AveragedModel(value)
            optimiser = torch.optim.AdamW(value.parameters(), 0.001, weight_decay=0.02, fused=True)
            for step in range(steps):
                some = torch.randint(len(targets), (1024,))
                optimiser.zero_grad()
                (value(numbers[stage][some]) - targets[some]).square().mean().backward()
                optimiser.step()
                if 3 * step > steps and step % 5 == 0:
                    average.update_parameters(value)
            values[stage] = average.module
    return {stage: value.as_rows() for stage, value in values.items()}


def trails_of(game: str, weights: dict, seeds: range) -> list[Trail]:
    values = {s: ValueNetwork(weights[s]) if s in weights else first_guess for s in STAGES[game]}
    return [trail for seed in seeds for trail in play(game, seed, values)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=TABLES)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--hands", type=int, default=10_000, help="in a round")
    parser.add_argument("--seed", type=int, default=0, help="that of the first hand")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    batches = deque(maxlen=ROUNDS_KEPT)
    with ProcessPoolExecutor(args.jobs) as pool:
        for first in range(args.seed, args.seed + args.rounds * args.hands, args.hands):
            weights = json.loads(WEIGHTS.read_text())
            shares = [range(first + n, first + args.hands, args.jobs) for n in range(args.jobs)]
            played = pool.map(partial(trails_of, args.game, weights), shares)
            batches.append(Batch([trail for trails in played for trail in trails]))
            is_new = not set(STAGES[args.game]) <= set(weights)
            fitted = fit(list(batches), weights, sweeps=8 if is_new else 2, steps=args.hands // 20)
            WEIGHTS.write_text(json.dumps(weights | fitted, separators=(",", ":")) + "\n")
            print(f"Fitted to the hands up to {first + args.hands}", flush=True)


if __name__ == "__main__":
    main()
