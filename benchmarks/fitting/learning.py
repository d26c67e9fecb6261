"""Fitting the networks to the trails by TD(λ).

The target of a step is a mix of what the networks say about the seat's next step, and of that
step's own target. The last step's target is how the hand ended. So the targets hold less of the
luck of the cards than the outcomes do, and they are worked out again as the networks improve.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from benchmarks.fitting.network import Networks, descend, sizes_and_chances
from benchmarks.fitting.playing import Player, Trail
from p2p_rummy.bots.judgement.features import Stage

_LAMBDA = 0.6
_RATE = 0.001
LEAD, WIN, LOSS, CHANCES = 0, 1, 2, slice(3, None)  # These are the columns of an outlook.


class Experience:
    """This holds the trails of one round as arrays, with a row for each step."""

    def __init__(self, hands: int, trails: Sequence[Trail], endings: Sequence[str]) -> None:
        steps = [step for trail in trails for step in trail.steps]
        lengths = [len(trail.steps) for trail in trails]
        self.hands, self.steps = hands, len(steps)
        stages = np.array([step.stage for step in steps])
        self._places = {stage: np.flatnonzero(stages == stage) for stage in set(stages.tolist())}
        self.inputs = {
            s: np.stack([steps[at].inputs for at in ats]) for s, ats in self._places.items()
        }
        self._banked, self._regret, self._is_a_turn = np.array([step[2:] for step in steps]).T
        to_go = np.concatenate([np.arange(length)[::-1] for length in lengths])
        self._from_the_end = [np.flatnonzero(to_go == n) for n in range(1, max(lengths))]
        # A size is not a number where the hand did not end that way.
        ends = [
            [lead, size if has_won else np.nan, np.nan if has_won else size]
            + [name == ending for name in endings]
            for lead, ending, has_won, size in (trail.outcome for trail in trails)
        ]
        self._ends = np.repeat(np.array(ends, np.float32), lengths, axis=0)
        # Seen from before the seat's next turn, to be caught at once is to be caught later.
        later = [endings.index(name.replace("at once", "later")) for name in endings]
        self._put_off = np.eye(len(endings), dtype=np.float32)[later]

    def outlooks(self, player: Player) -> np.ndarray:
        found = np.empty_like(self._ends)
        for stage, places in self._places.items():
            found[places] = player[stage].outlooks(self.inputs[stage].astype(np.float32))
        return found

    def targets(self, player: Player) -> np.ndarray:
        guesses, targets = self.outlooks(player), self._ends.copy()
        guesses[:, LEAD] += self._banked
        for places in self._from_the_end:
            after = places + 1
            mixed = _LAMBDA * targets[after] + (1 - _LAMBDA) * guesses[after]
            # The regret is given back, so that the lead is that of a seat which tries nothing out.
            targets[places, LEAD] = mixed[:, LEAD] + self._regret[after]
            chances = mixed[:, CHANCES]
            is_a_turn = self._is_a_turn[after, None] > 0
            targets[places, CHANCES] = np.where(is_a_turn, chances @ self._put_off, chances)
        targets[:, LEAD] -= self._banked
        return targets

    def of_stage(self, stage: str, rows: np.ndarray) -> np.ndarray:
        return rows[self._places[stage]]


def refitted(
    player: Player,
    stages: Sequence[Stage],
    rounds: Sequence[Experience],
    anchor: tuple[Player, Mapping[str, float]],
    steps: int,
    rng: np.random.Generator,
) -> Player:
    """Return the player after one sweep over the rounds.

    `anchor` has the player from before the fitting, and the share of each target that its outlook
    gets, for "lead" and for "ending". That keeps a few new hands from outweighing many old ones.
    """
    before, shares = anchor
    targets = [each.targets(player) for each in rounds]
    if any(shares.values()):
        pull = np.array([shares["lead"]] + [shares["ending"]] * (targets[0].shape[1] - 1))
        for each, wanted in zip(rounds, targets, strict=True):
            wanted += pull * (each.outlooks(before) - wanted)
    fitted, whole = dict(player), sum(each.steps for each in rounds)
    for name in (stage.name for stage in stages):
        found = [
            (each.inputs[name], each.of_stage(name, wanted))
            for each, wanted in zip(rounds, targets, strict=True)
            if name in each.inputs
        ]
        if found:
            inputs, wanted = map(np.concatenate, zip(*found, strict=True))
            own_steps = round(steps * (len(inputs) / whole) ** 0.5) + 3
            fitted[name] = _refitted(player[name], inputs, wanted, own_steps, shares, rng)
    return fitted


def _refitted(
    networks: Networks,
    inputs: np.ndarray,
    targets: np.ndarray,
    steps: int,
    shares: Mapping[str, float],
    rng: np.random.Generator,
) -> Networks:
    def of_lead(some: np.ndarray):
        rows = inputs[some].astype(np.float32)
        by, wanted = networks.multipliers(rows), targets[some, LEAD, None]
        return rows, lambda outputs: ((outputs * by).sum(1, keepdims=True) - wanted) * by

    def of_ending(some: np.ndarray):
        rows, wanted = inputs[some].astype(np.float32), targets[some, WIN:]
        # This is the gradient of the squared error for a size, and of the cross-entropy for a
        # chance.
        return (
            np.hstack([rows, networks.leads(rows)]),
            lambda outputs: np.nan_to_num(sizes_and_chances(outputs) - wanted),
        )

    rate = {name: _RATE * max(1 - share, 0.1) for name, share in shares.items()}
    lead = descend(networks.lead, of_lead, len(inputs), steps, rate["lead"], rng)
    networks = networks._replace(lead=lead)
    ending = descend(
        networks.ending, of_ending, len(inputs), steps // 2 + 2, 2 * rate["ending"], rng
    )
    return networks._replace(ending=ending)
