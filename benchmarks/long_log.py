"""`verify` as a whole process: its cost for a hand, and how it grows with the log."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import ratio, report, unit_s

PROGRAM = [sys.executable, "-m", "p2p_rummy"]
# The program prints its own peak as it ends: a child's ru_maxrss starts from its parent's size.
REPORTING = """
import atexit, runpy
def peak_kb():
    return open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
atexit.register(lambda: print(peak_kb()))
runpy.run_module("p2p_rummy")
"""


def play(home: Path, *flags: str) -> Path:
    command = [*PROGRAM, "solo", "--autoplay", "--home", str(home), *flags]
    events = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return Path(json.loads(events[-1])["log"])


def children_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def verify(log: Path, code: int = 0) -> tuple[float, float]:
    """CPU seconds, and peak megabytes."""
    before = children_s()
    done = subprocess.run([sys.executable, "-c", REPORTING, "verify", log], capture_output=True)
    assert done.returncode == code
    return children_s() - before, int(done.stdout.split()[-1]) / 1024


def hand_in_units(log: Path) -> float:
    return ratio(lambda: verify(log)[0] / 7, unit_s, 7)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        per_hand = sorted(hand_in_units(play(home)) for _ in range(3))
        figure = f"{per_hand[1]:.0f} M ({per_hand[0]:.0f} to {per_hand[2]:.0f})"
        report("verify, four-player Contract, a hand", figure)

        rules = home / "endless.toml"
        rules.write_text('based_on = "basic"\npacks = 2\nmay_i = true\ntarget_score = 100000')
        short, long = (play(home, "--rules", str(rules), "--hands", n) for n in ("7", "70"))
        longer = long.stat().st_size / short.stat().st_size
        slower = ratio(lambda: verify(long)[0], lambda: verify(short)[0], 5)
        what = f"verify, 70 hands over 7 ({longer:.1f} times the bytes): time"
        report(what, f"{slower:.1f}")
        short_mb, long_mb = verify(short)[1], verify(long)[1]
        figure = f"{long_mb / short_mb:.2f} ({long_mb:.0f} MB)"
        report("The same: memory", figure)

        with short.open("ab") as file:
            for _ in range(200):
                file.write(b"x" * 1_000_000)
        start = time.monotonic()
        _, megabytes = verify(short, code=2)
        seconds = time.monotonic() - start
        figure = f"{seconds:.1f} s, {megabytes:.0f} MB"
        report("Refusing a 200 MB line", figure)


if __name__ == "__main__":
    main()
