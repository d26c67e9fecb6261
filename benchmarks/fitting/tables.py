"""The tables at which each weights file is fitted: their rules, their sizes and the rivals."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from benchmarks.league import LEAGUE
from p2p_rummy import Bot, Rules
from p2p_rummy.bots.arena import play_hand
from p2p_rummy.bots.judgement.features import Stage
from p2p_rummy.bots.judgement.games import basic, contract, five_hundred
from p2p_rummy.bots.judgement.games.gin import stages as gin
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.scoring import Standing


class Table(NamedTuple):
    often: int  # A table is drawn with this weight.
    preset: str
    sizes: Sequence[int]
    changes: dict = {}  # noqa: RUF012


class Game(NamedTuple):
    tables: Sequence[Table]
    rivals: Sequence[str]
    # If the game has no weights yet, each of its stages starts from those of this one.
    kin: Stage | None = None


GAMES = {
    "basic": Game(
        [
            Table(30, "basic", (2, 2, 2, 2, 2, 2, 2, 3, 4, 5)),
            Table(1, "basic", (2, 3, 4), {"jokers": 2, "cards_dealt": 7}),
            Table(1, "basic", (2, 3, 4), {"wild_ranks": ["2"], "final_discard": "optional"}),
            Table(1, "basic", (2, 3, 4), {"may_i": True}),
            Table(2, "basic", (2, 2, 3), {"all_in_one_turn_doubles": True}),
            Table(1, "basic", (2, 3), {"top_discard": "must be played"}),
        ],
        ("holder", "holder", "shedder", "steady"),
    ),
    "contract": Game(
        [
            Table(8, "contract", (2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 6)),
            Table(5, "shanghai", (2, 3, 4, 4, 4, 5)),
            *(Table(2, name, (2, 3, 4, 5)) for name in ("classic", "liverpool", "may-i")),
        ],
        ("buyer", "steady", "steady"),
    ),
    "romme": Game(
        [
            Table(12, "romme", (2, 2, 2, 2, 2, 2, 3, 4)),
            Table(4, "kalooki", (2, 2, 3, 4)),
            Table(1, "romme", (2, 3), {"opening_points": 51, "opening_needs": "pure run"}),
            Table(1, "romme", (2, 3), {"opening_points": 30, "scoring": "winner collects"}),
            Table(1, "basic", (2, 3, 4), {"scoring": "own hand"}),
        ],
        ("steady", "steady", "holder", "shedder"),
        basic.BASIC,
    ),
    "500": Game(
        [
            Table(16, "500", (2, 2, 2, 2, 2, 2, 3, 3, 4, 5)),
            Table(1, "500", (2, 3, 4), {"top_discard": "must be played"}),
            Table(1, "500", (2, 3, 4), {"jokers": 2, "buried_card": "new meld"}),
        ],
        ("steady", "steady", "digger", "digger", "holder", "shedder"),
        basic.BASIC,
    ),
    "gin": Game(
        [Table(4, "gin", (2,)), Table(1, "oklahoma", (2,))],
        ("baseline", "baseline", "baseline", "patient", "counter", "lurker"),
    ),
}
# A fitting of any preset is that of its weights file.
FILES = {table.preset: name for name, game in reversed(GAMES.items()) for table in game.tables}


def stages_of(game: str) -> list[Stage]:
    every = (*basic.STAGES, *contract.STAGES, *five_hundred.STAGES, *gin.STAGES)
    return [stage for stage in every if stage.game == game]


@cache
def _rules(game: str, at: int) -> Rules:
    table = GAMES[game].tables[at]
    return house_rules({"based_on": table.preset} | table.changes)


def play(game: str, seed: str, first: Bot, peer: Callable[[], Bot]) -> tuple[list[Bot], Position]:
    """Play one hand at level totals, at a table that the seed chooses. Return the bots and the end.

    `first` has seat 1. Each other seat has either a rival or a bot from `peer`.
    """
    rng, (tables, rivals, _) = random.Random(seed), GAMES[game]
    (at,) = rng.choices(range(len(tables)), [table.often for table in tables])
    rules, seats = _rules(game, at), rng.choice(tables[at].sizes)
    rival, share = LEAGUE[rng.choice(rivals)], rng.choice([0.0, 0.4, 0.7, 1.0])
    bots = [first, *(rival() if rng.random() < share else peer() for _ in range(seats - 1))]
    earlier = ((0,) * seats,) * rng.randrange(len(rules.terms.deals))
    downs = (frozenset(range(1, seats + 1)),) * len(earlier)
    standing = Standing((0,) * seats, earlier, downs=downs)
    # A match deals from a plain number, so it never gets a hand that was fitted to.
    entropy = Entropy(f"fitting {seed}".encode())
    return bots, play_hand(bots, rules, standing, entropy, rng.randint(1, seats))
