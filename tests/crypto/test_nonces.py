from unittest import mock

import pytest

from p2p_rummy.crypto import shuffle
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.group import G, times_secret
from p2p_rummy.crypto.masking import mask_openly, remask

KEY = times_secret(7, G)
PILE = [mask_openly(index, KEY) for index in range(4)]


@pytest.mark.parametrize(("bound", "different"), [(True, 2), (False, 1)])
def test_a_shuffle_that_comes_out_differently_has_other_nonces_but_in_version_1(bound, different):
    first_commitments = set()
    for slip in (0, 1):
        with mock.patch.object(shuffle, "remask", lambda c, k, r, n=slip: remask(c, k, r + n)):
            _, proof = shuffle.shuffle(b"place", KEY, PILE, Entropy(b"same"), bound)
        first_commitments.add(proof[:33])
    assert len(first_commitments) == different
