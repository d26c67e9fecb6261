from unittest import mock

import pytest
from msgspec.structs import replace

from p2p_rummy.peer.ballots.proposing import Proposing
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import attempt_limit
from p2p_rummy.peer.sync.recall import Recall
from tests.sim.storm import weather
from tests.sim.world import Host


@pytest.mark.parametrize("seed", range(30))
def test_a_game_comes_through_a_storm(seed):
    assert weather(seed).total()


def finds(symptom, owner, name, fault):
    with (
        mock.patch.object(owner, name, fault),
        pytest.raises(AssertionError, match=f"seed .*({symptom})"),
    ):
        for seed in range(200):
            weather(seed)


def test_it_finds_a_peer_that_sends_before_it_stores():
    perform = Host._perform

    def send_first(self, effects):
        perform(self, Effects(sends=effects.sends))
        effects.store(self.disk)

    finds("not stored", Host, "_perform", send_first)


def test_it_finds_a_yes_that_does_not_lock():
    lock = Ledger.lock.fget

    def only_once_complete(self):
        poll = lock(self)
        return poll if poll and poll.complete else None

    finds("differ", Ledger, "lock", property(only_once_complete))


def test_it_finds_a_resumed_seat_that_takes_one_machine_s_word():
    def hear_one(self, level):
        if level:
            self._resumed = False

    finds("accuse", Recall, "hear", hear_one)


def test_it_finds_attempts_that_can_be_used_up():
    def above_all_that_was_backed(self, draft, voters):
        state = self._ledger.state
        floor = max((p.ballot.attempt for p in self._polls.backed(state.head, voters)), default=0)
        fits = floor + 1 < attempt_limit(len(draft.out))
        return replace(draft, attempt=floor + 1) if fits else None

    with mock.patch.object(Proposing, "_widened", lambda self, out: out):
        finds("stuck", Proposing, "_outranking", above_all_that_was_backed)


def test_it_finds_a_cut_that_is_stored_before_its_reason():
    store = Effects.store

    def cut_first(self, disk):
        if self.cut_log is not None:
            disk.cut_log(self.cut_log)
            self.cut_log = None
        store(self, disk)

    finds("no reason", Effects, "store", cut_first)
