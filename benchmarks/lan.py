"""Runs measurements on the sealed LAN of the tests."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks.measure import report
from tests.lan.network import Lan, obstacle


def on_fresh_lans(title: str, hosts: int, *measures: Callable[[Lan], None]) -> None:
    if reason := obstacle():
        report(title, f"skipped: {reason}")
        return
    for measure in measures:
        with tempfile.TemporaryDirectory() as folder, closing(Lan(hosts, Path(folder))) as lan:
            measure(lan)
