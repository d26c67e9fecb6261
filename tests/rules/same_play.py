"""Check that seeded games have the same moves and scores here as at another commit.

    python -m tests.rules.same_play COMMIT [--games 200] [--first 0] [--levels easy,steady,sharp]

Each side runs this file in a process of its own, and it uses only the documented names of the
package. The seats of a game take the levels in turn.
"""

import argparse
import hashlib
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_PRESETS = "p2p_rummy/rules/house/presets"
_FOR_TWO = ("gin", "oklahoma")


class _Recorded:
    def __init__(self, bot, moves):
        self._bot, self._moves = bot, moves

    def move(self, view):
        move = self._bot.move(view)
        self._moves.update(f"{view.seat} {move} {view.scores}\n".encode())
        return move


def _print_games(presets, seeds, levels):
    from p2p_rummy import load_bot, load_rules, play_game

    for preset in presets:
        for seed in seeds:
            players, moves = 2 if preset in _FOR_TWO else 2 + seed % 4, hashlib.sha256()
            seated = (levels[(seed + seat) % len(levels)] for seat in range(players))
            bots = [_Recorded(load_bot(level), moves) for level in seated]
            outcome = play_game(bots, load_rules(preset), seed)
            print(preset, seed, moves.hexdigest()[:16], *outcome, flush=True)


def _games_at(tree, presets):
    command = [sys.executable, "-P", __file__, *sys.argv[1:], "--play", *presets]
    env = os.environ | {"PYTHONPATH": str(tree)}
    return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)


def _count_differences(commit, games):
    archive = subprocess.check_output(["git", "-C", _ROOT, "archive", commit, "p2p_rummy"])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        presets = sorted(path.stem for path in Path(folder, _PRESETS).glob("*.toml"))
        same, wanted = 0, len(presets) * games
        with _games_at(folder, presets) as then, _games_at(_ROOT, presets) as now:
            for old, new in zip(then.stdout, now.stdout, strict=False):
                same += old == new
                if old != new:
                    print(f"then: {old} now: {new}", end="")
    print(f"{same} of {wanted} games are the same.")
    return wanted - same


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--games", type=int, default=200, help="of each preset")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--levels", default="easy,steady,sharp")
    parser.add_argument("--play", nargs="+", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.play:
        _print_games(args.play, range(args.first, args.first + args.games), args.levels.split(","))
    else:
        sys.exit(_count_differences(args.commit, args.games) > 0)
