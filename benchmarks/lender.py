"""A lender of seven seats, beside release 3: the CPU of a hand, and the wait after a kill.

Each release runs `lent_seats.py` as one process. It is killed once ten hands have been scored, and
started again.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import report

RELEASE_3 = "c903d7c"
_ROOT, _HANDS = Path(__file__).parents[1], 10


class Figures(NamedTuple):
    steps: int
    hand_cpu_s: float
    resume_s: float
    resume_cpu_s: float
    peak_mb: float


@contextmanager
def _lender(source: Path, home: str, errand: str) -> Iterator[Iterator[dict]]:
    """Run the lender from this source, give its reports, and then kill it."""
    command = [sys.executable, "-P", _ROOT / "benchmarks" / "lent_seats.py", home, errand]
    env = os.environ | {"PYTHONPATH": str(source)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        try:
            yield map(json.loads, process.stdout)
        finally:
            process.kill()


def measure(source: Path) -> Figures:
    with tempfile.TemporaryDirectory() as home:
        with _lender(source, home, "open") as reports:
            first = next(reports)
            last = next(told for told in reports if told["hands"] == _HANDS)
        began = time.monotonic()
        with _lender(source, home, "resume") as reports:
            resumed = next(reports)
            resume_s = time.monotonic() - began
    hand_cpu_s = (last["cpu_s"] - first["cpu_s"]) / _HANDS
    peak_mb = max(last["peak_mb"], resumed["peak_mb"])
    return Figures(last["step"], hand_cpu_s, resume_s, resumed["cpu_s"], peak_mb)


def main() -> None:
    archive = subprocess.check_output(["git", "-C", _ROOT, "archive", RELEASE_3, "p2p_rummy"])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        old, new = measure(Path(folder)), measure(_ROOT)
    for what, unit, ours, theirs in zip(
        (
            f"Steps in {_HANDS} hands",
            "CPU for a hand",
            "From the start until play goes on",
            "CPU until play goes on",
            "Peak memory",
        ),
        ("", " s", " s", " s", " MB"),
        new,
        old,
        strict=True,
    ):
        report(what, f"{ours:.4g}{unit}; release 3: {theirs:.4g}{unit} ({ours / theirs:.2f} times)")


if __name__ == "__main__":
    main()
