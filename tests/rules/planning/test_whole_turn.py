"""Many seeds: python -m tests.rules.planning.test_whole_turn FIRST LAST"""

import random
import sys
from collections import Counter
from itertools import combinations, product

import pytest
from msgspec.structs import replace

from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import Laid
from p2p_rummy.rules.games.contract.keys import DealKeys
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.melds import open_faces
from p2p_rummy.rules.moves import Add, Down, Slide, Swap
from p2p_rummy.rules.planning import whole_turn
from p2p_rummy.rules.planning.freed_wild import played
from p2p_rummy.rules.planning.whole_turn import plans_for_turn
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.search.finder import best_melds
from p2p_rummy.rules.terms import Need
from tests.rules.brute_force import close_hand, less, melds_of
from tests.rules.chance import random_rules


def every_move(position):
    rules, packs, hand = position.rules, position.packs, tuple(sorted(position.cards(1)))

    def melds(cards):
        for size in range(3, len(cards) + 1):
            for some in set(combinations(cards, size)):
                yield from (
                    (meld.cards, less(cards, some)) for meld in melds_of(some, rules, packs)
                )

    for first, rest in melds(hand):
        yield Down((first,))
        if position.contract_to_make(1) or position.opening_to_make(1):
            yield from (Down((first, second)) for second, _ in melds(rest))
    for card, (number, meld) in product(set(hand), enumerate(position.melds, 1)):
        yield from (Swap(card, number), Slide(card, number, True), Slide(card, number, False))
        for face in open_faces(meld, rules, packs):
            yield Add((Laid(card, face),), number)


def can_go_out(position, seen):
    """By trying every move in every order."""
    key = position.melds, tuple(sorted(position.hands[1]))
    if len(position.hands[1]) < 2 and not position.freed:
        return True
    if key in seen:
        return False
    seen.add(key)
    afters = filter(None, (played(position, move) for move in every_move(position)))
    return any(can_go_out(after, seen) for after in afters)


def small_position(rng):
    rules = random_rules(rng, games=("basic", "romme", "kalooki", "500", "contract", "may-i"))
    if rules.deals:
        needs = rng.choices([Need("set", 3), Need("run", rules.shortest_run)], k=rng.randint(1, 2))
        rules = replace(rules, deals=(DealKeys(7, tuple(needs), True, False),))
    cards = list(close_hand(rng, rules, 16))
    rng.shuffle(cards)
    size, packs = rng.randint(2, 6), rules.packs[0]
    hand, melds = tuple(cards[:size]), best_melds(cards[size:], rules).melds[:3]
    owners = tuple(rng.choice([1, 2, 2]) for _ in melds)
    hands, deals = {1: hand, 2: (0, 1)}, {1: 1, 2: 1}
    return Position(rules, 1, deals, packs, hands, (2,), (), 1, Phase.PLAY, melds, owners)


def check(seed):
    position = small_position(random.Random(seed))
    best = plans_for_turn(position)[0]
    assert best.goes_out == can_go_out(position, set()), seed
    for move in best.moves:
        position = engine.play(position, 1, move)
    assert position == best.position and not position.freed
    return best.goes_out


def test_it_goes_out_whenever_any_order_of_moves_would():
    assert min(Counter(map(check, range(150))).values()) > 30


@pytest.mark.parametrize(
    ("hand", "melds", "moves"),
    [
        # The 7 fits the run, but the set needs it.
        ("7H 7S 7D KC", ["1: 4H 5H 6H"], "down 7D 7H 7S"),
        # The run of four must give its 9 to the pair.
        ("6C 7C 8C 9C 9D 9S KC", ["1: 2H 2D 2S"], "down 6C 7C 8C; down 9C 9D 9S"),
        ("8H JK KC", ["1: 4H 5H 6H"], "add JK=7H 8H to 1"),
        ("5H QS QD 2C", ["1: 4H JK=5H 6H"], "swap 5H in 1; down JK=QC QD QS"),
    ],
)
def test_ways_out_that_greed_would_miss(hand, melds, moves):
    case = {"rules": "contract", "hands": [hand, "3C"], "melds": melds, "drawn": True}
    best = plans_for_turn(judge_cases({"case": [case]})[0].position)[0]
    assert best.goes_out and "; ".join(map(str, best.moves)) == moves


def test_a_hand_too_large_to_search_still_lays_most_of_its_cards(monkeypatch):
    monkeypatch.setattr(whole_turn, "_STEPS", 50)
    case = {"rules": "contract", "hands": ["2-9C 2-9D KH 6H", "3C"], "melds": ["1: 3H 4H 5H"]}
    position = judge_cases({"case": [case | {"drawn": True}]})[0].position
    assert len(plans_for_turn(position)[0].left) == 1


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            check(seed)
        except AssertionError:
            print(seed, flush=True)
