"""Runs Spin on a model in this folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest


class Search(NamedTuple):
    broken: bool
    unreached: str


def search(folder, model, *flags, optimize=False):
    """Search until an assertion fails, or else to the end. Optimizing pays only in a long one."""
    if not (shutil.which("spin") and shutil.which("gcc")):
        (pytest.fail if os.environ.get("P2P_RUMMY_NEED_LAN") else pytest.skip)("needs spin and gcc")
    shutil.copy(Path(__file__).parent / model, folder)
    for command in (
        # Without -o3, statements are merged and go unlisted when they are not reached.
        ["spin", "-o3", *(f"-D{flag}" for flag in flags), "-a", model],
        ["gcc", "-w", f"-O{int(optimize)}", "-DSAFETY", "-DMEMLIM=512", "-o", "pan", "pan.c"],
        ["./pan", "-w20"],
    ):
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    report = run.stdout
    broken = bool(int(re.search(r"errors: (\d+)", report)[1]))
    assert ("assertion violated" in report) == broken, report
    assert "too small" not in report and "invalid array index" not in report, report
    assert broken or "Search not completed" not in report, report
    return Search(broken, report.partition("unreached in")[2])
