"""What it costs to fetch a long log."""

import time
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.processes import wait_until

pytestmark = pytest.mark.slow

LOG_BYTES = 300_000
SLOW_KBIT_PER_S = 500
MAX_RATIO = 1.3
# Hands of one round, so that the log is mostly shuffles and is soon long.
SHORT_HANDS = "based_on = 'basic'\npacks = 2\nstalemate_rounds = 1\ntarget_score = 100000\n"


class Fetch(NamedTuple):
    ratio: float  # of the bytes that the interface received to those of the log
    seconds: float


def pause_a_long_game(lan):
    """Hosts 1 to 3 play, and 3 is stopped. Returns the log, which grows until 3 is due."""
    (lan.folder / "short.toml").write_text(SHORT_HANDS)
    opening = ("new", "--players", 3, "--rules", lan.folder / "short.toml")
    peers = [
        lan.start(host, *errand, "--give-up-after", 3600)
        for host, errand in enumerate([opening, ["join"], ["join"]], 1)
    ]
    log = Path(peers[0].wait_for("started")["log"])
    wait_until(lambda: log.stat().st_size >= LOG_BYTES)
    peers[2].kill()
    return log


def catch_up(lan, host, log):
    """From the start of `watch` until its log is the table's."""
    began, before = time.monotonic(), lan.received_bytes(host)
    watcher = lan.start(host, "watch")
    copy = Path(watcher.wait_for("started")["log"])
    wait_until(lambda: copy.stat().st_size >= log.stat().st_size)
    received, seconds = lan.received_bytes(host) - before, time.monotonic() - began
    wait_until(lambda: copy.read_bytes() == log.read_bytes())
    watcher.kill()
    return Fetch(received / log.stat().st_size, seconds)


def test_a_watcher_on_a_slow_link_is_sent_the_log_about_once(make_lan):
    lan = make_lan(4)
    lan.throttle(4, SLOW_KBIT_PER_S)
    assert 1 <= catch_up(lan, 4, pause_a_long_game(lan)).ratio <= MAX_RATIO
