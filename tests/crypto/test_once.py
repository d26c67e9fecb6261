"""What is remembered between the seats of a process, and what never is."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from p2p_rummy.crypto import equality
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.group import G, ProofError, times_secret
from p2p_rummy.crypto.once import MAX_BYTES, once, sharing
from p2p_rummy.crypto.signing import Signer, is_signed
from p2p_rummy.log.checks import Foul, check_entry
from p2p_rummy.log.referee import Referee


def counted(work=lambda value: value, size=0):
    calls = []
    return once(lambda value: (value, size))(
        lambda value: calls.append(value) or work(value)
    ), calls


def test_seven_threads_that_ask_at_one_moment_wait_for_one_answer():
    everyone_has_asked = threading.Event()
    asked, calls = threading.Barrier(7, everyone_has_asked.set), []

    @once(lambda: (asked.wait(30) * 0, 0))
    def work():
        calls.append(everyone_has_asked.is_set())
        return [sum(range(1000)) for _ in range(5000)]  # long enough for every thread to get a turn

    with sharing(), ThreadPoolExecutor(7) as threads:
        first, *others = threads.map(lambda _: work(), range(7))
    assert calls == [True] and all(other is first for other in others)


def test_an_error_reaches_each_who_asks():
    work, calls = counted(lambda value: 1 / value)
    with sharing(), ThreadPoolExecutor(7) as threads:
        errors = [job.exception(30) for job in [threads.submit(work, 0) for _ in range(7)]]
    assert list(map(type, errors)) == [ZeroDivisionError] * 7 and len(calls) == 7


def test_past_the_bound_what_was_asked_for_longest_ago_is_forgotten():
    work, calls = counted(size=MAX_BYTES // 3)
    with sharing():
        assert list(map(work, "abacab")) == list("abacab")
    assert calls == list("abcb")


def test_nothing_is_remembered_once_the_last_sharer_has_gone():
    work, calls = counted()
    with sharing():
        with sharing():
            work("a")
        work("a")
    work("a")
    with sharing():
        work("a")
    assert len(calls) == 3


def test_a_signature_that_held_vouches_for_no_other_key_message_or_signature():
    signer, other = Signer(bytes(32)), Signer(bytes([1]) * 32)
    with sharing():
        assert is_signed(signer.public, b"yes", signature := signer.sign(b"yes"))
        assert not is_signed(other.public, b"yes", signature)
        assert not is_signed(signer.public, b"no", signature)
        assert not is_signed(signer.public, b"yes", other.sign(b"yes"))


@pytest.mark.parametrize("part", range(5))
def test_a_proof_that_held_vouches_for_no_other_claim(part):
    def claim(context, x, base):
        images, proof = equality.multiply(context, x, [base], Entropy(b"seed"))
        return [context, times_secret(x, G), [base], images, proof]

    true, other = claim(b"here", 5, times_secret(2, G)), claim(b"there", 7, times_secret(3, G))
    with sharing():
        equality.verify(*true)
        with pytest.raises(ProofError):
            equality.verify(*true[:part], other[part], *true[part + 1 :])


def test_an_entry_that_held_vouches_for_no_other_state_seat_or_body(fair_game):
    ledger = fair_game.machines[0].table.ledger
    referee = Referee(ledger.state.charter)
    with sharing():
        for step in ledger.steps[:3]:
            before = referee.state
            referee.apply(step)
        (shuffle,) = step.lines
        for state, entry in (
            (referee.state, shuffle),
            (before, replace(shuffle, seat=shuffle.seat % 3 + 1)),
            (before, replace(shuffle, body=ledger.steps[3].lines[0].body)),
        ):
            with pytest.raises(Foul):
                check_entry(state, entry)
