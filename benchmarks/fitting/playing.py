"""Hands in which learners try things out, and keep the features of each choice."""

import math
import random
from array import array
from collections.abc import Iterator

from benchmarks.league import LEAGUE
from p2p_rummy import Move, Rules, View
from p2p_rummy.bots.arena import play_hand
from p2p_rummy.bots.judgement.features import Features
from p2p_rummy.bots.judgement.options import Judgement, Option, Values
from p2p_rummy.bots.judgement.worth import CARDS_A_UNIT
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.moves import Discard, Down, MayI, Take
from p2p_rummy.rules.scoring import Standing, hand_points

# Rules, table sizes, and how often: most people play the first two as they stand.
TABLES = {
    "basic": [
        ({"based_on": "basic"}, (2, 2, 2, 2, 2, 3, 4, 4, 5, 6), 17),
        ({"based_on": "basic", "jokers": 2, "cards_dealt": 7}, (2, 3, 4), 1),
        ({"based_on": "basic", "wild_ranks": ["2"], "final_discard": "optional"}, (2, 3, 4), 1),
        ({"based_on": "basic", "may_i": True}, (2, 3, 4), 1),
    ],
    "contract": [
        ({"based_on": "contract"}, (2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 6), 16),
        *(({"based_on": name}, (2, 3, 4, 5), 1) for name in ("shanghai", "liverpool", "may-i")),
        ({"based_on": "classic"}, (2, 3, 4, 4), 2),
    ],
}
RIVALS = {
    "basic": ("holder", "first-sharp", "steady"),
    "contract": ("buyer", "first-sharp", "steady"),
}

Trail = tuple[list[tuple[str, array]], float]  # a seat's features in one hand, and how it ended


class Learner:
    """It errs a little at each move, and has its own taste for buying and for laying cards."""

    def __init__(self, values: Values, rng: random.Random) -> None:
        self._values, self._rng = values, rng
        self._buying, self._laying = rng.gauss(0, 1.0), rng.gauss(0, 0.15)
        self._plan: list[Move] = []
        self._asked: tuple[int, Features] | None = None
        self.choices: list[Features] = []

    def move(self, view: View) -> Move:
        if self._asked and len(view.hand) > self._asked[0] + (view.phase == "play"):
            self.choices[-1] = self._asked[1]  # the May I was granted
        self._asked = None
        if not self._plan:
            options = Judgement(view, self._values).options()
            chosen = self._choose(options)
            self._plan = list(chosen.moves)
            if isinstance(chosen.moves[0], MayI):
                self._asked = len(view.hand), chosen.features
                chosen = next(option for option in options if option is not chosen)
            if chosen.features:
                self.choices.append(chosen.features)
        return self._plan.pop(0)

    def _choose(self, options: list[Option]) -> Option:
        is_forced = options[0].worth < max(option.worth for option in options)
        if is_forced or not options[0].features or _goes_down_by_taking(options[0]):
            return options[0]
        heat = 2.0 if self._rng.random() < 0.06 else 0.1

        def taste(option: Option) -> float:
            laid = sum(len(m.from_hand) for m in option.moves if not isinstance(m, Discard))
            liking = self._buying * isinstance(option.moves[0], MayI) + self._laying * laid
            return option.worth + liking - heat * math.log(-math.log(self._rng.random()))

        return max(options, key=taste)


def _goes_down_by_taking(option: Option) -> bool:
    return isinstance(option.moves[0], Take) and any(isinstance(m, Down) for m in option.moves)


def first_guess(features: Features) -> float:
    """Enough to finish a hand, for when there are no weights yet."""
    drawing, buying, _, held, wilds, left, *rest = features.progress
    nearness = 6 * rest[17] if len(rest) > 18 else sum(rest[8:11])
    return (
        nearness - 2 * left - 0.3 * held + wilds + 0.3 * (drawing + buying) - features.points[1] / 2
    )


def numbers(features: Features) -> array:
    return array("f", (n for part in features[1:] for n in part))


def play(game: str, seed: int, values: Values) -> Iterator[Trail]:
    rng = random.Random(seed)
    ((settings, sizes, _),) = rng.choices(TABLES[game], [often for *_, often in TABLES[game]])
    rules, seats = house_rules(settings), rng.choice(sizes)
    rivals = [r for r in RIVALS[game] if r != "first-sharp" or settings.keys() == {"based_on"}]
    rivals = rivals if rules.first_version == 1 else ["buyer", "steady"]
    rival, share = rng.choice(rivals), rng.choice([0.0, 0.4, 0.7, 1.0])
    bots = [LEAGUE[rival]() if rng.random() < share else Learner(values, rng) for _ in range(seats)]
    if not any(isinstance(bot, Learner) for bot in bots):
        bots[rng.randrange(seats)] = Learner(values, rng)
    earlier = ((0,) * seats,) * rng.randrange(len(rules.deals) or 1)
    standing = Standing(
        (0,) * seats, earlier, downs=(frozenset(range(1, seats + 1)),) * len(earlier)
    )
    end = play_hand(
        bots, rules, standing, Entropy(f"fitting {seed}".encode()), rng.randint(1, seats)
    )
    points = hand_points(end)
    for seat, bot in enumerate(bots, 1):
        if isinstance(bot, Learner) and bot.choices:
            lead = points[seat] - (sum(points.values()) - points[seat]) / (seats - 1)
            lead *= -1 if rules.terms.lowest_wins else 1
            yield (
                [(o.stage, numbers(o)) for o in bot.choices],
                lead / _unit(rules, end) / CARDS_A_UNIT,
            )


def _unit(rules: Rules, end) -> float:
    deck = rules.setup_for(end.deals).deck
    return rules.worth(deck) / len(deck)
