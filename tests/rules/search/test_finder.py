"""The finders against a search that tries everything, and on hands whose answers are known."""

import random
from collections import Counter
from itertools import combinations

import pytest

from p2p_rummy import best_melds, load_rules, parse_cards
from p2p_rummy.rules.cards import PACK, RANKS
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.search.contract import contract_progress
from p2p_rummy.rules.search.finder import melds_in_play
from tests.rules.chance import random_rules
from tests.rules.properties import check_contract_search, check_least_deadwood


@pytest.mark.parametrize("seed", range(1000, 1008))
def test_both_finders_agree_with_a_brute_force_search(seed):
    rng, seen = random.Random(seed), Counter()
    for _ in range(25):
        rules = random_rules(rng, games=("basic", "contract", "classic", "may-i"))
        check_least_deadwood(rng, rules)
        if rules.deals:
            check_contract_search(rng, rules, seen)
    assert seen["a contract found"]


@pytest.mark.parametrize(
    ("house", "cards", "deadwood"),
    [
        ({"wilds_in_meld": "half"}, "3H JK JK 6H JK 8H", 0),  # no shorter meld would hold them
        ({"wilds_in_meld": "minority"}, "3H JK JK 6H JK 8H", 33),
        ({"wilds_in_meld": "minority"}, "3H JK 5H JK 7H JK 9H", 0),
        ({"wilds_in_meld": 1, "wild_ranks": ["2"]}, "2H 3H JK", 0),
        ({"wilds_may_touch": False}, "3H JK JK 6H", 3),
        ({"shortest_run": 4}, "3-5H 9-QS", 12),
        ({"set_suits": "different"}, "7C 7C 7D", 21),
        ({"aces": "round the corner"}, "QS KS AS 2S 3S", 0),
    ],
)
def test_known_deadwood_under_house_rules(house, cards, deadwood):
    rules = house_rules({"based_on": "contract"} | house)
    assert best_melds(parse_cards(cards), rules).deadwood == deadwood


def test_a_longer_meld_may_be_the_only_way_down():
    table = {"based_on": "contract", "wilds_in_meld": "minority"}
    table["deals"] = [{"cards": 5, "contract": "run 4"}]
    for turn, missing in (("contract only", 1), ("longer melds", 0)):
        rules = house_rules(table | {"go_down_turn": turn})
        plan = contract_progress(parse_cards("3H JK 5H JK 7H KS"), rules, rules.deal(1).contract, 2)
        assert plan.missing == missing


def test_a_hand_too_large_to_search_still_gets_melds_and_a_plan():
    deal = {
        "cards": 30,
        "contract": "run 5, run 5, run 4, set 5, set 4, set 3",
        "all_at_once": True,
    }
    house = {"packs": 4, "wild_ranks": ["2", "3", "9"], "wilds_in_meld": "half", "deals": [deal]}
    rules = house_rules({"based_on": "contract"} | house)
    hand = tuple(random.Random(1).sample(rules.setup(2, 1).deck, 60))
    melding = melds_in_play(hand, rules, 4)
    laid = [laid.card for meld in melding.melds for laid in meld.cards]
    assert len(laid) > 30 and sorted((*laid, *melding.left)) == sorted(hand)
    assert len(contract_progress(hand, rules, rules.deal(1).contract, 4).parts) == 6


def test_one_pack_with_aces_low_has_329_melds():
    rules = house_rules({"based_on": "basic", "aces": "low"})
    alike = [[c for c in PACK if c.rank == r] for r in RANKS] + [
        PACK[n : n + 13] for n in range(0, 52, 13)
    ]
    hands = (cards for group in alike for n in range(3, 14) for cards in combinations(group, n))
    meldings = (best_melds(cards, rules) for cards in hands)
    assert sum(len(melding.melds) == 1 and not melding.left for melding in meldings) == 329


@pytest.mark.parametrize(
    ("cards", "deadwood"),
    [
        ("AS 2S 3S 9D", 9),
        ("KS AS 2S", 13),
        ("7C 7D 7H 7S JK", 7),
        ("7C 7D 7H 7S JK JK", 0),
        ("JK JK JK", 45),
        ("", 0),
    ],
)
def test_known_deadwood(cards, deadwood):
    assert best_melds(parse_cards(cards), load_rules("basic")).deadwood == deadwood


@pytest.mark.parametrize(
    ("cards", "deal", "missing"),
    [
        ("7C 7D 7H JK JK JK", 1, 0),
        ("7C JK JK JK JK JK", 1, 1),
        ("2-9H", 3, 1),
        ("2-5H 7-10H", 3, 0),
        ("2C 5D 8H JS", 1, 4),
    ],
)
def test_known_distances_to_the_contract(cards, deal, missing):
    rules = load_rules("contract")
    assert (
        contract_progress(parse_cards(cards), rules, rules.deal(deal).contract, 2).missing
        == missing
    )
