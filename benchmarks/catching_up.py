"""The bytes and the time that a late watcher needs. Needs the sealed LAN of the tests."""

from benchmarks.lan import on_fresh_lans
from benchmarks.measure import report
from tests.lan.network import Lan
from tests.lan.test_catching_up import SLOW_KBIT_PER_S, catch_up, pause_a_long_game


def main() -> None:
    on_fresh_lans("Catching up", 5, _measure)


def _measure(lan: Lan) -> None:
    lan.throttle(4, SLOW_KBIT_PER_S)
    log = pause_a_long_game(lan)
    for host, speed in ((4, f"{SLOW_KBIT_PER_S} kbit/s"), (5, "full speed")):
        ratio, seconds = catch_up(lan, host, log)
        what = f"A watcher fetches {log.stat().st_size // 1000} kB of log at {speed}"
        figure = f"{ratio:.2f} times the bytes, {seconds:.1f} s"
        report(what, figure)


if __name__ == "__main__":
    main()
