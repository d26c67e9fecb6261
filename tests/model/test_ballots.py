"""The Spin model at a small size. For a larger one, in a scratch folder:

spin -DN=4 -DK=2 -DCHEAT=1 -run ballots.pml
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

MODEL = Path(__file__).parent / "ballots.pml"


def disagreements(folder, *flags):
    if not (shutil.which("spin") and shutil.which("gcc")):
        (pytest.fail if os.environ.get("P2P_RUMMY_NEED_LAN") else pytest.skip)("needs spin and gcc")
    shutil.copy(MODEL, folder)
    for command in (
        ["spin", *(f"-D{flag}" for flag in flags), "-a", MODEL.name],
        ["gcc", "-w", "-DSAFETY", "-o", "pan", "pan.c"],
        ["./pan"],
    ):
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    errors = int(re.search(r"errors: (\d+)", run.stdout)[1])
    assert ("assertion violated" in run.stdout) == bool(errors) and "too small" not in run.stdout
    return errors


@pytest.mark.parametrize("size", ["N=3 K=2", "N=3 K=3 CHEAT=1"])
def test_honest_seats_that_go_on_together_have_applied_the_same_step(tmp_path, size):
    assert not disagreements(tmp_path, *size.split())


@pytest.mark.parametrize("fault", ["NOLOCK", "NORANK", "CHEAT=2"])
def test_without_the_lock_or_the_ranking_or_with_twin_votes_they_can_part(tmp_path, fault):
    assert disagreements(tmp_path, "N=3", "K=2", fault)
