"""Real processes on a sealed LAN, with real sockets and real mDNS, and no address given."""

import pytest

from tests.processes import finish_together


@pytest.mark.slow
def test_four_hosts_find_each_other_and_play_all_seven_deals(make_lan):
    lan = make_lan(4)
    peers = [lan.start(1, "new", "--players", 4), *(lan.start(n, "join") for n in (2, 3, 4))]
    result = finish_together(peers)
    assert (result["verdict"], result["hands"], result["removed"]) == ("fair", 7, [])
    assert sorted(result["players"]) == ["P1", "P2", "P3", "P4"]
    for peer in peers:
        assert [len(event["cards"]) for event in peer.all("dealt")] == [10] * 4 + [12] * 3
        assert [event["hand"] for event in peer.all("hand_over")] == [1, 2, 3, 4, 5, 6, 7]
    lowest = min(result["scores"])
    assert all(result["scores"][seat - 1] == lowest for seat in result["winners"])


@pytest.mark.slow
def test_six_hosts_play_basic_to_the_target(make_lan):
    lan = make_lan(6)
    joiners = [lan.start(n, "join") for n in range(2, 7)]
    result = finish_together([lan.start(1, "new", "--rules", "basic", "--players", 6), *joiners])
    assert result["verdict"] == "fair"
    assert len(result["players"]) == 6 and max(result["scores"]) >= 100
