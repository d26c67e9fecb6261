"""The finders against a search that tries everything, and asks the engine what is legal."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product

import pytest

from p2p_rummy import best_melds, load_rules, parse_cards
from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules.cards import JOKER, PACK, RANKS, SUITS, Card, Laid
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.melds import follow_on, make_meld
from p2p_rummy.rules.ruleset import Deal, Need
from p2p_rummy.rules.search.contract import contract_progress
from tests.rules.chance import random_rules


@cache
def melds_of(cards, rules, packs):
    """Every meld that these very cards can be declared as."""
    wilds = [card for card in cards if rules.is_wild(card)]
    fixed = [Laid(card, card) for card in cards if not rules.is_wild(card)]
    if len({laid.card.rank for laid in fixed}) > 1 and len({laid.card.suit for laid in fixed}) > 1:
        return []
    found = set()
    for anchor in {laid.card for laid in fixed[:1]} or set(wilds) - {JOKER}:
        same_rank = combinations_with_replacement([Card(anchor.rank, s) for s in SUITS], len(wilds))
        same_suit = combinations([Card(rank, anchor.suit) for rank in RANKS], len(wilds))
        for faces, order in product((*same_rank, *same_suit), set(permutations(wilds))):
            try:
                found.add(make_meld([*fixed, *map(Laid, order, faces)], rules, packs))
            except IllegalMove:
                continue
    return list(found)


def less(hand, cards):
    return tuple(sorted((Counter(hand) - Counter(cards)).elements()))


@cache
def least_deadwood(hand, rules, packs):
    if not hand:
        return 0
    first, rest = hand[0], hand[1:]
    best = rules.value(first) + least_deadwood(rest, rules, packs)
    for size in range(2, len(rest) + 1):
        for others in set(combinations(rest, size)):
            if melds_of((first, *others), rules, packs):
                best = min(best, least_deadwood(less(rest, others), rules, packs))
    return best


def clash(one, other):
    runs = one.kind == other.kind == "run" and one.suit == other.suit
    return runs and follow_on(one.places, other.places)


def can_lay(hand, needs, whole, rules, packs, laid=()):
    if not needs:
        return not (whole and hand)
    sizes = range(needs[0].size, len(hand) + 1) if whole else [needs[0].size]
    return any(
        meld.kind == needs[0].kind
        and not any(clash(meld, other) for other in laid)
        and can_lay(less(hand, cards), needs[1:], whole, rules, packs, (*laid, meld))
        for size in sizes
        for cards in set(combinations(hand, size))
        for meld in melds_of(cards, rules, packs)
    )


def close_hand(rng, rules, size):
    """Few ranks and suits, so that melds compete for the cards. At most three wilds."""
    ranks = rng.choice([(1, 2, 3, 4, 5), (1, 2, 11, 12, 13), (4, 5, 6, 7, 8, 9)])
    pool = [c for c in PACK if c.rank in ranks and c.suit in rng.choice(["CD", "CDH", SUITS])]
    cards = rng.sample(pool * rules.packs[0] + [JOKER] * 3, min(size + 4, len(pool)))
    wilds = [card for card in cards if rules.is_wild(card)]
    naturals = [card for card in cards if card not in wilds]
    return tuple(sorted((wilds[:3] + naturals)[:size]))


@pytest.mark.parametrize("seed", range(12))
def test_the_least_deadwood_is_that_of_a_brute_force_search(seed):
    rng = random.Random(seed)
    for _ in range(15):
        rules = random_rules(rng)
        hand, packs = close_hand(rng, rules, rng.randint(3, 8)), rules.packs[0]
        melding = best_melds(hand, rules)
        assert melding.deadwood == least_deadwood(hand, rules, packs), hand
        laid = [laid.card for meld in melding.melds for laid in meld.cards]
        assert sorted((*laid, *melding.left)) == list(hand)
        assert all(make_meld(m.cards, rules, packs).kind == m.kind for m in melding.melds)


@pytest.mark.parametrize("seed", range(8))
def test_the_contract_is_found_exactly_when_it_can_be_laid(seed):
    rng = random.Random(seed)
    for _ in range(15):
        rules = random_rules(rng)
        if not rules.deals:
            continue
        needs = tuple(Need(rng.choice(["set", "run"]), 3) for _ in range(2))
        whole, packs = rng.random() < 0.3, rules.packs[0]
        hand = close_hand(rng, rules, rng.randint(6, 8))
        plan = contract_progress(hand, rules, Deal(7, needs, True, whole), packs)
        assert (plan.missing == 0) == can_lay(hand, needs, whole, rules, packs), hand
        if plan.melds:
            assert not Counter(laid.card for m in plan.melds for laid in m.cards) - Counter(hand)
            assert sorted(m.kind for m in plan.melds) == sorted(need.kind for need in needs)
            assert not clash(*plan.melds)
        elif not whole:
            # So `missing` is the number of cards on a shortest way to a hand that can be laid.
            deal = Deal(7, needs, True, False)
            nearer = [contract_progress((*hand, c), rules, deal, packs).missing for c in PACK]
            assert min(nearer) == plan.missing - 1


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
    assert contract_progress(parse_cards(cards), rules, rules.deal(deal), 2).missing == missing
