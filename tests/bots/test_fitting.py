import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.fitting import trial
from benchmarks.fitting.network import carried_over
from benchmarks.fitting.tables import FILES
from p2p_rummy.bots.judgement.games.basic import BASIC
from p2p_rummy.bots.judgement.networks import Weights, shipped_weights
from p2p_rummy.rules.catalogue import PRESETS


def fit(*arguments):
    command = [sys.executable, "-m", "benchmarks.fitting", *map(str, arguments)]
    root = Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=120)


def test_every_preset_has_a_weights_file_that_the_fitter_makes():
    assert set(FILES) == set(PRESETS)


@pytest.mark.slow
def test_a_fitting_shows_its_progress_and_keeps_the_shipped_weights_unless_it_beats_them(tmp_path):
    result = fit("gin", "--minutes", 0.02, "--jobs", 1, "--out", tmp_path / "gin.json")
    assert "hands. The learners led" in result.stdout and "did not prove stronger" in result.stdout
    assert "fitted" in (last := result.stdout.splitlines()[-1]) and "shipped" in last
    written = msgspec.json.decode((tmp_path / "gin.json").read_bytes(), type=Weights)
    assert written == shipped_weights("gin")


def test_bad_arguments_are_refused_before_any_fitting(tmp_path):
    for arguments, words in (
        (["whist"], "invalid choice"),
        (["gin", "--minutes", 0], "above 0"),
        (["gin", "--out", tmp_path / "missing" / "gin.json"], "a folder that exists"),
    ):
        result = fit(*arguments)
        assert result.returncode == 2 and words in result.stderr


def test_only_a_clear_lead_over_enough_deals_counts_as_stronger():
    ahead, level = [(3, 0), (1, 0)], [(5, 0), (0, 4.9)]
    assert trial.is_stronger(ahead * 50)
    assert not trial.is_stronger(ahead * 49) and not trial.is_stronger(level * 50)


def test_a_new_input_starts_with_no_weight_and_the_others_keep_theirs():
    weights, rng = shipped_weights("basic").stages[BASIC.name], np.random.default_rng(0)
    (biases, _, *rows), *later = weights.lead
    before = replace(weights, inputs=weights.inputs[1:], lead=[[biases, *rows], *later], endings=[])
    first = carried_over(BASIC, before, rng).lead[0]
    assert not first[1].any() and np.allclose(first[2:], rows)
