"""The longest that a bot or the screen thinks, under the heaviest rules that are legal."""

import random
import sys
import time
from collections.abc import Callable

from benchmarks.measure import report, unit_s
from p2p_rummy.bots.arena import play_hand
from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.errors import RulesError
from p2p_rummy.peer.snapshot import InLobby
from p2p_rummy.player.cards.progress import hand_title
from p2p_rummy.player.cards.turn import Turn
from p2p_rummy.player.questions.turn import typed_plays
from p2p_rummy.rules.cards import RANK_NAMES
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.moves import MayI, Move
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.rules.view import View
from tests.rules.chance import random_settings


def heavy_rules(rng: random.Random) -> Rules:
    for _ in range(1000):
        table = random_settings(rng, ("basic", "contract")) | {
            "packs": 4,
            "jokers": rng.choice([4, 12]),
        }
        table["wild_ranks"] = rng.sample(RANK_NAMES[1:], rng.choice([0, 1, 2, 4, 8, 13]))
        table["stalemate_rounds"] = rng.choice([5, 40])
        table["cards_dealt"] = cards = rng.choice([14, 18, 24, 30])
        if "deals" in table:
            needs = [f"{rng.choice(['set', 'run'])} {rng.randint(3, 9)}" for _ in range(6)]
            contract = ", ".join(needs[: rng.randint(2, 6)])
            table["deals"] = [
                {"cards": cards, "contract": contract, "all_at_once": rng.random() < 0.3}
            ]
        try:
            return house_rules(table)
        except RulesError:
            continue
    raise AssertionError("no playable rules in 1,000 tries")


class Timed:
    """A `hoarder` buys every discard, and so comes to hold far more than it was dealt."""

    def __init__(self, level: str, hoarder: bool, longest: dict[str, tuple[float, int]], seed: int):
        self._level, self._hoarder, self._longest, self._seed = level, hoarder, longest, seed

    def move(self, view: View) -> Move:
        if self._hoarder and view.phase == "offer":
            return MayI()
        if self._level == "sharp" and view.phase == "play":
            turn = Turn(InLobby("", 0.0), print)
            self._time("the screen", lambda: (hand_title(view), typed_plays(view, turn)))
        return self._time(self._level, lambda: LEVELS[self._level]().move(view))

    def _time(self, what: str, work: Callable):
        start = time.process_time()
        result = work()
        spent = time.process_time() - start, self._seed
        self._longest[what] = max(self._longest.get(what, spent), spent)
        return result


def main(first: int = 0, last: int = 199) -> None:
    longest: dict[str, tuple[float, int]] = {}
    for seed in range(first, last + 1):
        rules = heavy_rules(random.Random(seed))
        bots = [Timed(level, seed % 3 == 0, longest, seed) for level in ("sharp", "steady")]
        play_hand(bots, rules, Standing((0, 0)), Entropy(str(seed).encode()))
    for what, (seconds, seed) in longest.items():
        figure = f"{seconds * 1000:.0f} ms, {seconds / unit_s():.0f} M (seed {seed})"
        report(f"The longest move of {last - first + 1} heavy hands: {what}", figure)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
