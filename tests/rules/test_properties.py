import pytest

from p2p_rummy.rules.house.build import house_rules, preset
from tests.rules.properties import check_rule_set


@pytest.mark.parametrize("first", range(0, 150, 15))
def test_random_rule_sets_are_saved_searched_and_played_to_the_end(first):
    for seed in range(first, first + 15):
        assert check_rule_set(seed)["TurnBegan"], seed


@pytest.mark.parametrize(
    ("game", "setups"),
    [
        ("basic", [(1, 0, 10)] * 3 + [(1, 0, 6)] + [(2, 0, 7)] * 3),
        ("contract", [(2 + (players > 4), players - 1, 10) for players in range(2, 9)]),
    ],
)
def test_packs_jokers_and_cards_go_by_the_number_of_players(game, setups):
    assert [preset(game).setup(players, 1) for players in range(2, 9)] == setups


def test_a_table_that_shrinks_keeps_enough_cards():
    assert house_rules({"based_on": "basic", "cards_dealt": 12}).setup(5, 1) == (2, 0, 12)
