"""The Spin model at a small size. For a larger one, in a scratch folder:

spin -DN=4 -DK=2 -DCHEAT=1 -run ballots.pml
"""

import pytest

from tests.model.spin import search


def disagreements(folder, *flags):
    return search(folder, "ballots.pml", *flags).broken


@pytest.mark.parametrize("size", ["N=3 K=2", "N=3 K=3 CHEAT=1"])
def test_honest_seats_that_go_on_together_have_applied_the_same_step(tmp_path, size):
    assert not disagreements(tmp_path, *size.split())


@pytest.mark.parametrize("fault", ["NOLOCK", "NORANK", "CHEAT=2"])
def test_without_the_lock_or_the_ranking_or_with_twin_votes_they_can_part(tmp_path, fault):
    assert disagreements(tmp_path, "N=3", "K=2", fault)
