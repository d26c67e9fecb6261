from unittest import mock

import pytest

from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.voting import Voting
from tests.sim.storm import weather


@pytest.mark.parametrize("seed", range(30))
def test_a_game_comes_through_a_storm(seed):
    assert weather(seed).total()


def test_it_finds_a_peer_that_sends_before_it_stores():
    perform = Effects.perform

    def send_first(self, disk, send):
        sends, self.sends = self.sends, []
        for link, frame in sends:
            send(link, frame)
        perform(self, disk, send)

    with (
        mock.patch.object(Effects, "perform", send_first),
        pytest.raises(AssertionError, match=r"seed .*(accused|differ)"),
    ):
        for seed in range(200):
            weather(seed)


def test_it_finds_a_yes_that_does_not_lock():
    lock = Voting.lock.fget

    def only_once_complete(self):
        poll = lock(self)
        return poll if poll and poll.complete else None

    with (
        mock.patch.object(Voting, "lock", property(only_once_complete)),
        pytest.raises(AssertionError, match=r"seed .*differ"),
    ):
        for seed in range(200):
            weather(seed)
