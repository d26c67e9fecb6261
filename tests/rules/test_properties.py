import random
from collections import Counter

import pytest

from p2p_rummy.errors import IllegalMove
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import Laid
from p2p_rummy.rules.house.build import house_rules, preset
from p2p_rummy.rules.moves import Add, Down, parse_move
from p2p_rummy.rules.position import Phase
from p2p_rummy.rules.ruleset import table_sizes
from p2p_rummy.rules.scoring import hand_points
from p2p_rummy.rules.view import View
from tests.rules.chance import Whimsical, random_rules


def every_card(position):
    laid = (laid.card for meld in position.melds for laid in meld.cards)
    held = (card for hand in position.hands.values() for card in hand)
    return Counter((*laid, *held, *position.stock, *position.discards))


def outcome(position, seat, move):
    try:
        return engine.play(position, seat, move)
    except IllegalMove as refusal:
        return str(refusal)


def retyped(move, rng):
    if isinstance(move, Down):
        return Down(tuple(tuple(rng.sample(meld, len(meld))) for meld in move.melds))
    return Add(tuple(rng.sample(move.cards, len(move.cards))), move.meld)


@pytest.mark.parametrize("seed", range(150))
def test_random_legal_play_under_random_rules(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    seats = range(1, rng.choice(table_sizes(rules)) + 1)
    deck = rules.setup(len(seats), 1).deck
    position = engine.deal_hand(rules, 1, seats, rng.choice(seats), rng.sample(deck, len(deck)))
    # Each card that is laid can start the count of idle rounds again, and nothing else can.
    for _ in range(len(deck) * rules.stalemate_rounds * len(seats) * 20):
        assert every_card(position) == Counter(deck)
        if position.phase is Phase.OVER:
            assert set(hand_points(position)) == set(position.hands)
            return
        seat = rng.choice(position.to_move)
        view = View(seat, position, deck, ())
        move = Whimsical(rng).move(view)
        assert parse_move(str(move)) == move
        some = tuple(Laid(c, c) for c in rng.sample(view.hand, min(len(view.hand), 3)))
        for typed in (move, Down((some,)), Add(some, 1)):
            if isinstance(typed, Down | Add):
                assert outcome(position, seat, typed) == outcome(
                    position, seat, retyped(typed, rng)
                )
        position = engine.play(position, seat, move)
        if len(position.hands) > 2 and position.phase is not Phase.OVER and rng.random() < 0.005:
            position = engine.leave(position, [rng.choice(list(position.hands))])
        position = engine.settle(position, lambda pile: rng.sample(pile, len(pile)))
    pytest.fail("the hand did not end")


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
