"""One fitting from start to end: rounds of play and learning, and then the trial."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.fitting import trial
from benchmarks.fitting.learning import Experience, refitted
from benchmarks.fitting.network import carried_over, has_endings
from benchmarks.fitting.playing import Player, practise
from benchmarks.fitting.tables import GAMES, stages_of
from p2p_rummy.bots.judgement.networks import Weights, shipped_weights

_TRIAL_SHARE = 0.15  # The trial gets this share of the time.
_LONGEST_ROUND_S = 60
_MOST_STEPS_KEPT = 2_000_000
# An old hand has this weight against a new one, which was played by the present code. No more than
# so many old hands count, so that long-fitted weights can still learn.
_OLD_HAND, _MOST_OLD_HANDS = 0.25, 200_000


class Fitting:
    def __init__(self, game: str, seed: int, jobs: int) -> None:
        self._game, self._jobs, self._stages = game, jobs, stages_of(game)
        self._rng = np.random.default_rng(seed)
        try:
            self._before = shipped_weights(game)
        except FileNotFoundError:
            self._before = Weights(0, {})
        # Each generation of the weights is dealt hands of its own.
        self._seed = f"{game} {self._before.hands} {seed}"
        kin, stages = GAMES[game].kin, self._before.stages
        self._has_leads = all(stage.name in stages for stage in self._stages)
        self._has_endings = self._has_leads and all(
            has_endings(stage, stages[stage.name]) for stage in self._stages
        )
        first = shipped_weights(kin.game).stages[kin.name] if kin else None
        self._start = {
            stage.name: carried_over(stage, stages.get(stage.name, first), self._rng)
            for stage in self._stages
        }

    def run(self, seconds: float) -> tuple[Weights, str]:
        """Fit for about so long. Return the weights that should ship, and the trial's report."""
        with ProcessPoolExecutor(self._jobs) as pool:
            if not self._has_leads:
                return self._weights(
                    *self._fit(pool, seconds)
                ), "No weights ship to compare them with."
            fitted, hands = self._fit(pool, seconds * (1 - _TRIAL_SHARE))
            shipped = self._start
            if not self._has_endings:
                shipped = {s: nets._replace(ending=fitted[s].ending) for s, nets in shipped.items()}
            print("The trial has begun.", flush=True)
            play = partial(trial.play_pairs, self._game, fitted, shipped)
            parts = self._on_each_core(pool, play, "trial", seconds * _TRIAL_SHARE)
        pairs = [pair for part in parts for pair in part]
        is_stronger = trial.is_stronger(pairs)
        ours, theirs = zip(*pairs, strict=True)
        report = [
            "They are the fitted weights, which proved stronger."
            if is_stronger
            else "They are the shipped weights, since the fitted ones did not prove stronger.",
            f"The lead in points a hand over {len(pairs):,} fresh deals, with its standard error:",
            f"fitted {trial.estimate(ours)}, shipped {trial.estimate(theirs)}, "
            f"difference {trial.estimate([a - b for a, b in pairs])}",
        ]
        weights = self._weights(fitted, hands) if is_stronger else self._weights(shipped, 0)
        return weights, "\n".join(report)

    def _fit(self, pool: Executor, seconds: float) -> tuple[Player, int]:
        """Return the fitted player, and the number of hands played.

        Rounds are short at first, while the player changes fast, and its first ones are forgotten.
        """
        start, player, hands, rounds = time.monotonic(), self._start, 0, []
        while (spent := time.monotonic() - start) < 0.97 * seconds or not hands:
            length = min(max(spent / 8, 3), _LONGEST_ROUND_S, 0.85 * (seconds - spent))
            parts = self._on_each_core(pool, partial(practise, self._game, player), hands, length)
            played, trails = sum(n for n, _ in parts), [t for _, some in parts for t in some]
            hands += played
            rounds.append(Experience(played, trails, self._stages[0].endings))
            while sum(r.hands for r in rounds[1:]) > 0.85 * hands or (
                sum(r.steps for r in rounds) > _MOST_STEPS_KEPT
            ):
                del rounds[0]
            player = self._learn(player, rounds, length)
            lead = statistics.fmean(trail.outcome.lead for trail in trails)
            print(
                f"{(time.monotonic() - start) / 60:5.1f} of {seconds / 60:.1f} minutes: {hands:,} "
                f"hands. The learners led the last {played:,} by {4 * lead:+.2f} average cards.",
                flush=True,
            )
        return player, hands

    def _learn(self, player: Player, rounds: list[Experience], length: float) -> Player:
        old = _OLD_HAND * min(self._before.hands, _MOST_OLD_HANDS)
        share = old / (old + sum(each.hands for each in rounds))
        shares = {"lead": share * self._has_leads, "ending": share * self._has_endings}
        steps = round(min(200 + 50 * length, sum(each.steps for each in rounds) / 25))
        for _ in range(2):
            player = refitted(player, self._stages, rounds, (self._start, shares), steps, self._rng)
        return player

    def _on_each_core(self, pool: Executor, work: Callable, label: object, seconds: float) -> list:
        seeds = [f"{self._seed} {label} {job}" for job in range(self._jobs)]
        return list(pool.map(work, seeds, [seconds] * self._jobs))

    def _weights(self, player: Player, hands: int) -> Weights:
        stages = {stage.name: player[stage.name].as_weights(stage) for stage in self._stages}
        return Weights(self._before.hands + hands, stages)
