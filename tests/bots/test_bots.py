import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from p2p_rummy import Card, IllegalMove, load_bot, load_rules, parse_cards, parse_move, play_game
from p2p_rummy.bots.advice import advise
from p2p_rummy.bots.arena import play_hand
from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.rules.events import (
    Bought,
    Discarded,
    HandBlocked,
    StockExhausted,
    Swapped,
    TookDiscards,
    WentOut,
)
from p2p_rummy.rules.judge import judge_cases
from p2p_rummy.rules.playable import table_sizes
from p2p_rummy.rules.position import Phase
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.rules.view import View
from p2p_rummy.words.hints import why_in_english
from tests.rules.chance import random_rules

LATE_IN_BASIC = {"melds": ["2: JC JD JH JS", "2: QC QD QH QS"], "stock": "3-10C 3-10D 2-8S"}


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
    assert position.phase is Phase.OVER
    if rules.terms.most_players == 2:
        return  # A knocker keeps their deadwood, so no hand need be empty.
    assert type(position.history[-1]) in (
        [WentOut] if position.went_out else [HandBlocked, StockExhausted]
    )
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
                if type(e) in (TookDiscards, Bought, Swapped)
                for c in e.cards
            ]
            twins = [c for e in position.history if type(e) is Discarded for c in e.cards]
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
            LEVELS["sharp"]().move(View(1, replace(view.position, hands=hands), view.deck, (0, 0)))
        )

    assert discard("KS KH", thrown="QS QH") == "discard QD"
    assert discard("QS QH", thrown="KS KH") == "discard KC"


@pytest.mark.parametrize("level", ["steady", "sharp"])
@pytest.mark.parametrize(
    ("rules", "hand", "top", "melds"),
    [
        ("basic", "KC", "7H", ["1: 4H 5H 6H"]),
        ("basic", "9C 9D KC", "9S", []),
        ("basic", "8H KC", "7H", ["2: 4H 5H 6H"]),
        ("contract", "KC", "6H", ["1: 6C 6D 6S"]),
        ("contract", "QC QD", "5H", ["1: 4H JK=5H 6H"]),
    ],
)
def test_a_discard_that_wins_the_hand_is_taken_and_the_hand_is_won(level, rules, hand, top, melds):
    view = view_of(hand, rules=rules, discards=top, melds=melds, stock="2C 3D")
    for _ in range(6):
        view = view.after(load_bot(level).move(view)) if view.hand else view
    assert view.position.went_out == 1


@pytest.mark.parametrize("level", ["steady", "sharp"])
@pytest.mark.parametrize("rules", ["basic", "contract"])
def test_a_discard_that_gains_a_card_is_taken(level, rules):
    for hand, top in (("KC 2D", "7H"), ("9C 9D KC 2D 5S", "9S")):
        view = view_of(hand, rules=rules, discards=top, melds=["1: 4H 5H 6H"], stock="2-9C")
        assert str(load_bot(level).move(view)) == "take"


def test_sharp_keeps_back_a_run_on_which_the_other_could_go_out():
    view = view_of("5H 6H 7H 2C 2D 9S KD", "3C", rules="basic", drawn=True, **LATE_IN_BASIC)
    hands = {**view.position.hands, 2: (0, *parse_cards("8H"))}
    view = View(1, replace(view.position, hands=hands), view.deck, (0, 0))
    move, claims = advise(view)
    why = why_in_english(claims)
    assert str(move).startswith("discard") and "would let" in why and "8H" in why


def test_an_unknown_level_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="easy, steady or sharp"):
        load_bot("genius")


class Documented:
    """An object with only the attributes that the manual names."""

    def __init__(self, whole, names):
        self._whole, self._names = whole, names

    def __getattr__(self, name):
        assert name in self._names, f"docs/python.md does not name {name}"
        value = getattr(self._whole, name)
        if name == "after":
            return lambda move: Documented(value(move), self._names)
        if name == "position":
            return Documented(value, {"rules", "melds", "discards", "cards"})
        return value


@pytest.mark.parametrize(
    ("rules", "players"),
    [("basic", 2), ("contract", 3), ("may-i", 3), ("gin", 2), ("500", 2), ("romme", 2)],
)
def test_sharp_reads_a_view_through_the_documented_names_alone(rules, players):
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    rows = manual.partition("| Of a `View`")[2].partition("\n\n")[0].splitlines()
    names = {name for row in rows for name in re.findall(r"`(\w+)", row.split(" | ")[0])}

    class Outsider:
        def move(self, view):
            return load_bot("sharp").move(Documented(view, names))

    end = play_hand(
        [Outsider()] * players, load_rules(rules), Standing((0,) * players), Entropy(b"")
    )
    assert end.phase is Phase.OVER and end.melds


def test_a_view_says_what_the_others_did():
    moves = ["2 take", "2 down 9C 9D 9H", "2 discard 4D"]
    view = view_of("3S", "9C 9D 4D 8S JD", rules="basic", turn=2, discards="9H", moves=moves)
    assert (view.took(2), view.threw(2)) == (parse_cards("9H"), parse_cards("4D"))
    assert (view.held(2), view.is_down(2), view.just_went_down(2)) == (2, True, True)
    assert (view.is_down(1), view.contract, view.others) == (False, (), (2,))
    assert view_of("3S", deal=5).contract == (("set", 3), ("set", 3), ("run", 4))


@pytest.mark.parametrize(
    ("hand", "case", "hint"),
    [
        ("3S 3H 3D 8S 8H KC 2D", {"discards": "8D"}, "take: 8D completes your contract"),
        (
            "KC",
            {"discards": "6H", "melds": ["1: 6C 6D 6S"]},
            "take: you can go out in this turn. Then add 6H to 1",
        ),
        ("3S 3H 3D 8S 8H KC", {"discards": "5D"}, "draw: 5D starts no set with your other"),
        ("3S 3H 3D 8S 8H 8D KC 2D", {"drawn": True}, "down 3D 3H 3S, 8D 8H 8S: you have the"),
        (
            "2C KC",
            {"drawn": True, "other": "3C", "melds": ["1: 6C 6D 6S", "2: 9C 9D 9S"]},
            "discard KC: KC counts 10 points",
        ),
    ],
)
def test_a_hint_gives_its_reason(hand, case, hint):
    move, claims = advise(view_of(hand, stock="2-KD 2-KS 2-KH", **case))
    assert f"{move}: {why_in_english(claims)}".startswith(hint)


def test_steady_keeps_the_meld_after_which_nobody_could_ever_go_out():
    case = {"rules": "basic", "drawn": True, "melds": LATE_IN_BASIC["melds"]}
    for other, verb in (("3C 9H", "discard"), ("3C 9H 4D", "down")):
        move = load_bot("steady").move(view_of("7C 7D 7H 7S 2S KD", other, **case))
        assert str(move).startswith(verb)


def test_in_a_hand_that_stalls_steady_lets_its_oldest_card_go():
    view = view_of("AH 9D", rules="basic", drawn=True)
    stalled = View(1, replace(view.position, idle_turns=40), view.deck, view.scores)
    assert [str(load_bot("steady").move(v)) for v in (view, stalled)] == [
        "discard 9D",
        "discard AH",
    ]
