"""The unit M, and how a figure is reported."""

import compileall
import os
import statistics
import time
from collections.abc import Callable, Sequence

from btclib_secp256k1 import keys

import p2p_rummy

# Processes are timed as installed, with their bytecode ready.
compileall.compile_dir(os.path.dirname(p2p_rummy.__file__), quiet=1)


def unit_s() -> float:
    """M: the CPU time of one keys.pubkey_tweak_mul."""
    inputs = [(keys.pubkey_from_prvkey(os.urandom(32)), os.urandom(32)) for _ in range(200)]
    return cpu_s(lambda: [keys.pubkey_tweak_mul(point, k) for point, k in inputs]) / len(inputs)


def cpu_s(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def ratio(measure: Callable[[], float], base: Callable[[], float], rounds: int) -> float:
    """The median of several rounds, each with the base taken just before and just after it.

    A shared machine's speed can change by half within a second, so the two must be neighbours.
    """
    bases, ratios = [base()], []
    for _ in range(rounds):
        value = measure()
        bases.append(base())
        ratios.append(value / statistics.mean(bases[-2:]))
    return statistics.median(ratios)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[min(len(values) * percent // 100, len(values) - 1)]


def report(what: str, figure: str) -> None:
    print(f"{what:58} {figure}", flush=True)
