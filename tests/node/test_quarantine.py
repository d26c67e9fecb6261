from p2p_rummy.node.quarantine import Quarantine

BO, CY, ONE, TWO, THREE = (bytes([number]) * 32 for number in range(5))
PLAYERS = {BO, CY}


def test_a_link_is_shut_out_for_longer_each_time_and_nobody_else_is():
    quarantine = Quarantine()
    assert [quarantine.shut_out(BO, PLAYERS, 0) for _ in range(8)][::3] == [15, 120, 600]
    assert quarantine.holds(BO, 599) and not quarantine.holds(BO, 600)
    assert not quarantine.holds(CY, 1) and not quarantine.holds(ONE, 1)


def test_a_stranger_gains_nothing_by_a_new_key():
    quarantine = Quarantine()
    quarantine.shut_out(ONE, PLAYERS, 0)
    assert quarantine.holds(ONE, 1) and not quarantine.holds(TWO, 1)
    quarantine.shut_out(TWO, PLAYERS, 1)
    assert quarantine.holds(THREE, 2) and not quarantine.holds(BO, 2)
