"""Hands in which learners try things out, and keep the features of each choice that they make."""

import math
import random
import time
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from benchmarks.fitting import tables
from benchmarks.fitting.network import Networks
from benchmarks.fitting.outcomes import Outcome, outcome_of
from p2p_rummy import Move, View
from p2p_rummy.bots.judgement.games import judgement_of
from p2p_rummy.bots.judgement.networks import CARDS_A_UNIT
from p2p_rummy.bots.judgement.options import Option
from p2p_rummy.rules.moves import Discard, MayI, Take

Player = Mapping[str, Networks]  # A player has the networks of each stage, by its name.


class Step(NamedTuple):
    """A step is one choice. Its points are in the networks' units."""

    stage: str
    inputs: np.ndarray
    banked: float
    regret: float  # The best option seemed this much better than the one that was tried.
    is_a_turn: bool  # It was the seat's own turn, and not an answer to a May I.


class Trail(NamedTuple):
    """A trail has one seat's choices in a hand, and what came of them."""

    steps: list[Step]
    outcome: Outcome


class Judging:
    """This bot plays as `sharp` does, but by the given networks."""

    def __init__(self, player: Player) -> None:
        self.forecasters = lambda stage: player[stage.name].forecast

    def move(self, view: View) -> Move:
        return judgement_of(view, self.forecasters).options()[0].moves[0]


class Learner(Judging):
    """It errs a little at each move, and has its own taste for buying, taking and laying cards."""

    def __init__(self, player: Player, rng: random.Random) -> None:
        super().__init__(player)
        self._rng = rng
        self._buying, self._taking = rng.gauss(0, 1.0), rng.gauss(0, 0.5)
        self._laying = rng.gauss(0, 0.15)
        self._plan: list[Move] = []
        self._asked: tuple[int, Step] | None = None
        self.steps: list[Step] = []
        self.unit = 0.0

    def move(self, view: View) -> Move:
        if self._asked and len(view.hand) > self._asked[0] + (view.phase == "play"):
            self.steps[-1] = self._asked[1]  # The May I was granted.
        self._asked = None
        if not self._plan:
            judgement = judgement_of(view, self.forecasters)
            options, self.unit = judgement.options(), judgement.unit * CARDS_A_UNIT
            chosen = self._choose(options)
            self._plan, regret = list(chosen.moves), options[0].worth - chosen.worth
            if isinstance(chosen.moves[0], MayI):
                self._asked = len(view.hand), self._step(chosen, regret, view)
                chosen, regret = next(option for option in options if option is not chosen), 0.0
            if chosen.features:
                self.steps.append(self._step(chosen, regret, view))
        return self._plan.pop(0)

    def _step(self, option: Option, regret: float, view: View) -> Step:
        stage, table, _ = option.features
        inputs = np.array([*table, *option.features.own], np.float16)
        banked, regret = option.banked / self.unit, regret / self.unit
        return Step(stage.name, inputs, banked, regret, view.phase != "offer")

    def _choose(self, options: list[Option]) -> Option:
        if not options[0].features:
            return options[0]
        heat = 2.5 if self._rng.random() < 0.1 else 0.15

        def taste(option: Option) -> float:
            first = option.moves[0]
            laid = sum(
                len(move.from_hand) for move in option.moves if not isinstance(move, Discard)
            )
            liking = self._buying * isinstance(first, MayI) + self._taking * isinstance(first, Take)
            noise = -math.log(-math.log(self._rng.random()))
            return option.worth + liking + self._laying * laid + heat * noise

        return max((o for o in options if o.is_ruled_out == options[0].is_ruled_out), key=taste)


def practise(game: str, player: Player, seed: str, seconds: float) -> tuple[int, list[Trail]]:
    """Play hands for so long. Return their number, and the learners' trails."""
    deadline, rng, hands, trails = time.monotonic() + seconds, random.Random(seed), 0, []
    while not hands or time.monotonic() < deadline:
        hands += 1
        first = Learner(player, rng)
        bots, end = tables.play(game, f"{seed} {hands}", first, lambda: Learner(player, rng))
        for seat, bot in enumerate(bots, 1):
            if isinstance(bot, Learner) and bot.steps:
                trails.append(Trail(bot.steps, outcome_of(end, seat, bot.unit)))
    return hands, trails
