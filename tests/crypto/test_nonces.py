from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.group import G, times_secret
from p2p_rummy.crypto.masking import mask_openly
from p2p_rummy.crypto.shuffle import shuffle

KEY = times_secret(7, G)
PILE = [mask_openly(index, KEY) for index in range(4)]


def first_commitments(bound):
    """Of two proofs with the same entropy, for different places."""
    proofs = (shuffle(place, KEY, PILE, Entropy(b"same"), bound)[1] for place in (b"one", b"two"))
    return {proof[:33] for proof in proofs}


def test_two_statements_share_no_nonce_except_in_version_1():
    assert (len(first_commitments(bound=True)), len(first_commitments(bound=False))) == (2, 1)
