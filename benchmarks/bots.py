"""One bot against `steady` bots, on the engine alone, with the seats rotated."""

import argparse
import json
import math
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from p2p_rummy import Bot, Move, View, load_rules, play_game
from p2p_rummy.bots.levels import LEVELS

FIRST_SEED = 1_000_000  # tuning used other seeds


class Timed:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.times = bot, []

    def move(self, view: View) -> Move:
        start = time.process_time()
        move = self.bot.move(view)
        self.times.append(time.process_time() - start)
        return move


def one_game(level: str, rules: str, players: int, seed: int) -> tuple[float, list[float]]:
    """The bot's share of the win, where ties share, and the time of each of its moves."""
    bots, seat = [LEVELS["steady"]() for _ in range(players)], seed % players + 1
    bots[seat - 1] = timed = Timed(LEVELS[level]())
    winners = play_game(bots, load_rules(rules), seed).winners
    return (seat in winners) / len(winners), timed.times


def match(level: str, rules: str, players: int, games: int, seed: int, jobs: int) -> dict:
    with ProcessPoolExecutor(jobs) as pool:
        results = list(
            pool.map(partial(one_game, level, rules, players), range(seed, seed + games))
        )
    rate = sum(share for share, _ in results) / games
    times = sorted(seconds for _, moves in results for seconds in moves)
    # Wilson's interval
    z = 1.96
    middle = (rate + z * z / (2 * games)) / (1 + z * z / games)
    half = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games**2)) / (1 + z * z / games)
    return {
        "level": level,
        "rules": rules,
        "players": players,
        "games": games,
        "seed": seed,
        "win_rate": round(rate, 4),
        "interval": [round(middle - half, 4), round(middle + half, 4)],
        "move_p99_ms": round(1000 * times[len(times) * 99 // 100], 1),
    }


def describe(result: dict) -> str:
    low, high = result["interval"]
    return (
        f"{result['level']} against {result['players'] - 1} steady at {result['rules']}, "
        f"{result['games']} games: win_rate {result['win_rate']:.1%} (95% interval {low:.1%} to "
        f"{high:.1%}, par {1 / result['players']:.0%}), {result['move_p99_ms']} ms a move at p99"
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="that of the first game")
    parser.add_argument("--level", choices=LEVELS, default="sharp")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args(arguments)
    if args.games < 1:
        parser.error("--games must be at least 1")
    contract = match(args.level, "contract", 4, args.games, args.seed, args.jobs)
    basic = match(args.level, "basic", 2, args.games, args.seed, args.jobs)
    print(
        json.dumps(contract | {"basic": basic})
        if args.json
        else f"{describe(contract)}\n{describe(basic)}"
    )


if __name__ == "__main__":
    main()
