"""Matches between bots, on the engine alone, with the seats rotated."""

import argparse
import json
import math
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

if not __package__:  # run as a file
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.abspath(__file__))))

from benchmarks.league import LEAGUE
from benchmarks.measure import percentile, unit_s
from p2p_rummy import Bot, Move, View, load_rules
from p2p_rummy.bots.arena import play_hands
from p2p_rummy.bots.levels import LEVELS

FIRST_SEED = 1_000_000  # fitting deals its hands from another stream, and tuning used lower seeds


class Match(NamedTuple):
    level: str
    rival: str
    rules: str
    players: int


TARGETS = [
    Match("sharp", "baseline", "gin", 2),
    Match("sharp", "patient", "gin", 2),
    Match("sharp", "steady", "500", 2),
    Match("sharp", "steady", "romme", 2),
    Match("sharp", "second-sharp", "basic", 2),
    Match("sharp", "second-sharp", "contract", 4),
    Match("sharp", "steady", "shanghai", 4),
]
STYLES = [
    Match("sharp", rival, rules, players)
    for rules, players, rivals in (
        ("gin", 2, ("counter", "lurker")),
        ("500", 2, ("digger", "holder", "shedder")),
        ("romme", 2, ("holder", "shedder")),
        ("basic", 2, ("steady", "holder", "shedder")),
        ("contract", 4, ("steady", "buyer")),
    )
    for rival in rivals
]
LADDER = [
    Match(level, below, rules, 2)
    for rules in ("contract", "basic")
    for level, below in (("sharp", "steady"), ("steady", "easy"))
]
BLOCKING = [
    Match(n, n, rules, seats) for n in LEVELS for rules in ("contract", "basic") for seats in (2, 4)
]
LISTS = {"targets": TARGETS, "styles": STYLES, "ladder": LADDER, "blocking": BLOCKING}


class Timed:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.times = bot, []

    def move(self, view: View) -> Move:
        start = time.process_time()
        move = self.bot.move(view)
        self.times.append(time.process_time() - start)
        return move


def one_game(match: Match, seed: int) -> tuple[float, list[float], list[bool]]:
    """The bot's share of the win, the time of each of its moves, and which hands were blocked."""
    bots, seat = [LEAGUE[match.rival]() for _ in range(match.players)], seed % match.players + 1
    bots[seat - 1] = timed = Timed(LEAGUE[match.level]())
    rules = load_rules(match.rules)
    hands = list(play_hands(bots, rules, seed))
    winners = hands[-1][1].winners(rules, range(1, match.players + 1))
    return (seat in winners) / len(winners), timed.times, [not end.went_out for end, _ in hands]


def play(match: Match, games: int, seed: int, jobs: int) -> dict:
    with ProcessPoolExecutor(jobs) as pool:
        results = list(pool.map(partial(one_game, match), range(seed, seed + games), chunksize=4))
    rate = sum(share for share, _, _ in results) / games
    times = [seconds for _, moves, _ in results for seconds in moves]
    mean_s, slow_s, m_s = statistics.mean(times), percentile(times, 99), unit_s()
    # Wilson's interval
    z = 1.96
    middle = (rate + z * z / (2 * games)) / (1 + z * z / games)
    half = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games**2)) / (1 + z * z / games)
    return match._asdict() | {
        "games": games,
        "seed": seed,
        "win_rate": round(rate, 4),
        "interval": [round(middle - half, 4), round(middle + half, 4)],
        "blocked": round(statistics.mean(b for _, _, hands in results for b in hands), 4),
        "move_mean_ms": round(1000 * mean_s, 1),
        "move_p99_ms": round(1000 * slow_s, 1),
        "move_mean_m": round(mean_s / m_s),
        "move_p99_m": round(slow_s / m_s),
    }


def describe(result: dict) -> str:
    low, high = result["interval"]
    return (
        "{level} against {rivals} {rival} at {rules}, {games} games: win_rate {win_rate:.1%} "
        "({low:.1%} to {high:.1%}), {blocked:.1%} of hands blocked, a move {move_mean_ms} ms "
        "({move_mean_m} M) and {move_p99_ms} ms ({move_p99_m} M) at p99"
    ).format(rivals=result["players"] - 1, low=low, high=high, **result)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="Default: 1,000, or 300 at four seats")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="that of the first game")
    parser.add_argument("--level", choices=LEAGUE, default="sharp")
    parser.add_argument("--against", choices=LEAGUE, default="steady")
    parser.add_argument("--rules", help="only this game, for --players")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--all", action="store_true", help="every match that is listed here")
    parser.add_argument("--list", choices=LISTS, help="only the matches of one list")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args(arguments)
    if args.games is not None and args.games < 1:
        parser.error("--games must be at least 1")
    tables = [(args.rules, args.players)] if args.rules else [("contract", 4), ("basic", 2)]
    matches = [Match(args.level, args.against, *table) for table in tables]
    if args.all or args.list:
        matches = [match for name in LISTS if args.list in (name, None) for match in LISTS[name]]
    results = []
    for match in matches:
        games = args.games or (300 if match.players > 2 else 1000)
        results.append(play(match, games, args.seed, args.jobs))
        if not args.json:
            print(describe(results[-1]), flush=True)
    if args.json:
        is_a_list = args.all or args.list or args.rules
        print(json.dumps(results if is_a_list else results[0] | {"basic": results[1]}))


if __name__ == "__main__":
    main()
