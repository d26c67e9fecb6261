import random

import pytest
from msgspec.structs import replace

from p2p_rummy import Card, IllegalMove, load_rules, parse_cards, parse_move, play_game
from p2p_rummy.bots.advice import advise
from p2p_rummy.bots.arena import play_hand
from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.ruleset import table_sizes
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.rules.view import View
from tests.rules.chance import random_rules


def view_of(hand, other="3C 9H 4D 8S JD", **case):
    position = judge_cases({"case": [{"rules": "contract", "hands": [hand, other]} | case]})[
        0
    ].position
    hidden = {2: tuple(range(len(position.hands[2])))}
    position = replace(position, hands={**position.hands, **hidden})
    return View(1, position, position.rules.setup(2, 1).deck, (0, 0))


@pytest.mark.parametrize("seed", range(60))
def test_every_level_plays_any_rule_set_legally_to_the_end_of_a_hand(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    players = rng.choice(table_sizes(rules)[:4])
    bots = [list(LEVELS.values())[(seed + seat) % 3]() for seat in range(players)]
    position = play_hand(bots, rules, Standing((0,) * players), Entropy(bytes([seed])))
    assert position.history[-1].action == ("out" if position.went_out else "blocked")
    assert [seat for seat, hand in position.hands.items() if not hand] == (
        [position.went_out] if position.went_out else []
    )


def test_a_bot_sees_only_what_a_person_in_its_seat_could():
    class Nosy(LEVELS["steady"]):
        def move(self, view):
            position = view.position
            gained = [
                c
                for e in position.history
                if e.action in ("took", "bought", "swapped")
                for c in e.cards
            ]
            twins = [c for e in position.history if e.action == "discarded" for c in e.cards]
            for seat in set(position.hands) - {view.seat}:
                assert set(position.cards(seat)) <= {*gained, *twins}
            assert not any(isinstance(held, Card) for held in position.stock)
            return super().move(view)

    assert len(play_game([Nosy()] * 3, load_rules("classic"), seed=1).scores) == 3


def test_a_seed_fixes_the_game_and_an_illegal_move_is_raised():
    class Clumsy:
        def move(self, view):
            return parse_move("discard JK")

    bots, rules = [LEVELS["easy"](), LEVELS["steady"]()], load_rules("basic")
    assert play_game(bots, rules, 5) == play_game(bots, rules, 5) != play_game(bots, rules, 6)
    with pytest.raises(IllegalMove):
        play_game([Clumsy(), Clumsy()], rules)


def test_steady_beats_easy():
    bots = [LEVELS["easy"](), LEVELS["steady"]()]
    assert (
        sum(play_game(bots, load_rules("basic"), seed).winners == (2,) for seed in range(20)) >= 13
    )


@pytest.mark.parametrize("level", ["steady", "sharp"])
def test_a_bot_takes_what_it_needs_goes_down_and_goes_out(level):
    def move(*args, **case):
        return str(LEVELS[level]().move(view_of(*args, **case)))

    assert move("3S 3H 3D 8S 8H KC", discards="8D", stock="2C") == "take"
    assert move("3S 3H 3D 8S 8H KC", discards="5D", stock="2C") == "draw"
    assert move("3S 3H 3D 8S 8H 8D KC", drawn=True).startswith("down")
    assert move("6H", drawn=True, melds=["1: 6C 6D 6S", "1: 2C 2D 2S"]) == "add 6H to 1"


def test_sharp_counts_the_cards_that_are_gone():
    gone = "9C 9C 9D 9D 9S 9H 2S"
    view = view_of("3S 3H 3D 9S 9H KS KH", drawn=True, discards=gone, stock="2-KC 2-KD")
    assert str(LEVELS["sharp"]().move(view)).startswith("discard 9")


def test_sharp_does_not_feed_a_player_what_they_collect():
    def discard(collected, thrown):
        view = view_of("3S 3H 3D 8S 8H KC QD", drawn=True, discards=thrown, stock="2-7C 2-7D 2-7H")
        hands = {**view.position.hands, 2: (0, 1, *parse_cards(collected))}
        return str(
            LEVELS["sharp"]().move(View(1, replace(view.position, hands=hands), view.deck, ()))
        )

    assert discard("KS KH", thrown="QS QH") == "discard QD"
    assert discard("QS QH", thrown="KS KH") == "discard KC"


def test_a_hint_gives_its_reason():
    move, reason = advise(view_of("3S 3H 3D 8S 8H KC", discards="8D", stock="2C"))
    assert (str(move), reason) == ("take", "8D completes your contract")
