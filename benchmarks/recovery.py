"""How soon play goes on once a link or a peer is back. Needs the sealed LAN of the tests."""

import time

from benchmarks.lan import on_fresh_lans
from benchmarks.measure import report
from tests.lan.network import Lan
from tests.lan.test_faults import seat_three


def main() -> None:
    on_fresh_lans("Recovery", 3, _measure)


def _measure(lan: Lan) -> None:
    peers = seat_three(lan, hands=1000)

    def until_play(what: str, delays: list[float]) -> None:
        figure = f"{max(delays):.1f} s at worst of {len(delays)}"
        report(f"Play goes on after {what}", figure)

    def delay() -> float:
        """Until the second new turn, which can't begin without the seat that was away."""
        start = time.monotonic()
        return float(peers[0].wait_for_more("turn", 2)["at"] - start)

    delays = []
    for away_s in (2.3, 5.6, 9.1, 20.4):
        lan.plug(2, False)
        time.sleep(away_s)
        lan.plug(2, True)
        delays.append(delay())
    until_play("a cable is plugged in again", delays)

    delays = []
    for away_s in (2.3, 5.6, 12.1):
        lan.cut(1, 3), lan.cut(2, 3)
        time.sleep(away_s)
        lan.heal(1, 3), lan.heal(2, 3)
        delays.append(delay())
    until_play("a partition heals", delays)

    delays = []
    for octet in (61, 62, 63):
        lan.move(2, octet)
        time.sleep(0.1)
        delays.append(0.1 + delay())
        time.sleep(0.7)
    until_play("an address changes", delays)

    delays = []
    for port in (50001, 50002, 50003):
        peers[2].kill()
        time.sleep(2)
        peers[2] = lan.start(3, "resume", "--port", port, "--pace", 0.02)
        delays.append(delay())
    until_play("`resume` is typed, for another port", delays)


if __name__ == "__main__":
    main()
