"""Fit the weights of `sharp` for one game: play, fit to what came of it, and play again."""

import os

# Each process has a core to itself, and the matrices are small.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
from pathlib import Path

import msgspec

from benchmarks.fitting.rounds import Fitting
from benchmarks.fitting.tables import FILES
from p2p_rummy.bots import judgement

_MOST_MINUTES = 24 * 60


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("game", choices=sorted(FILES), help="a preset, whose kin share its weights")
    parser.add_argument("--minutes", type=float, default=60, help="the trial included. Default: 60")
    parser.add_argument("--out", type=Path, help="Default: the file that ships")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    game = FILES[args.game]
    out = args.out or Path(judgement.__file__).with_name("weights") / f"{game}.json"
    if not 0 < args.minutes <= _MOST_MINUTES:
        parser.error(f"--minutes must be above 0, and at most {_MOST_MINUTES}")
    if args.jobs < 1 or args.seed < 0:
        parser.error("--jobs must be at least 1, and --seed at least 0")
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        parser.error(f"{out} can't be written. Give --out a file in a folder that exists")
    try:
        weights, report = Fitting(game, args.seed, args.jobs).run(60 * args.minutes)
    except KeyboardInterrupt:
        parser.exit(130, f"\nStopped. {out} is as it was.\n")
    out.write_bytes(msgspec.json.encode(weights) + b"\n")
    print(f"Wrote {out}.\n{report}")


if __name__ == "__main__":
    main()
