import json
import random
from collections import Counter

import pytest

from p2p_rummy import parse_cards, parse_move
from p2p_rummy.bots import tactics
from p2p_rummy.bots.advice import advise
from p2p_rummy.bots.coach import claims
from p2p_rummy.bots.coach.claims.hand import Start
from p2p_rummy.bots.coach.claims.players import Feeds
from p2p_rummy.bots.coach.claims.points import Counts
from p2p_rummy.bots.coach.claims.turn import Then
from p2p_rummy.report.review import mistakes_in
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.moves import Discard, MayI, Take
from p2p_rummy.words.hints import why_in_english
from p2p_rummy.words.hints.moves import spoken
from tests.bots.claims import CHECKS, Seen
from tests.bots.hints import check_hand
from tests.bots.positions import seated
from tests.processes import run
from tests.rules.chance import random_rules
from tests.words.test_catalogue import kinds_of


def hint(view):
    """Return the move and the words of a hint, all of whose claims have been checked."""
    move, made = advise(view)
    for claim in made:
        CHECKS[type(claim)](claim, Seen(view, move))
    return move, why_in_english(made)


def test_every_kind_of_claim_has_a_check():
    assert {*kinds_of(claims.Claim)} == {*CHECKS}


def test_hints_in_every_preset_are_true_and_few_are_generic():
    seen = sum(map(check_hand, range(2 * len(PRESETS))), Counter())
    assert seen["hints"] > 300 and seen["generic"] < seen["hints"] / 5


def test_hints_are_true_under_any_house_rules():
    hands = (check_hand(seed, random_rules(random.Random(seed))) for seed in range(10))
    assert sum(hands, Counter())["hints"] > 50


def test_a_false_claim_fails_its_check():
    view = seated("basic", "7H 8H KC 2D", (5,), discards="6H")
    pair, ends, (king, two) = (parse_cards(cards) for cards in ("7H 8H", "6H 9H", "KC 2D"))
    seen = Seen(view, Discard(king))
    CHECKS[Start](Start(pair, "run", 3, ends, still_out=1), seen)
    for false in (
        Start(pair, "run", 3, ends, still_out=2),
        Start(pair, "run", 3, ends[1:], still_out=1),
        Counts(two, 2, king, 10),
        Feeds(two, 2, 1, goes_out=False, unlike=king),
    ):
        with pytest.raises(AssertionError):
            CHECKS[type(false)](false, seen)


@pytest.mark.parametrize(
    ("hand", "held", "melds", "discards", "turns"),
    [
        (
            "4C 4C 9C QC 2D 5D 8D JD 2H 3H 6H 9S 9S",
            (1, 18, 18),
            ["AD 2D 3D 4D", "2H 3H 4H 5H", "8D 8S 8S", "7D 7H 7S", "10C 10S 10S"],
            "QH 5S JH 6S 10C 10H AS",
            18,
        ),
        (
            "2C 4C 6C 5D 2H 5H 5H 10H JH 2S 5S 6S 7S",
            (1, 16, 16),
            ["8S 9S 10S JS", "7C 8C JK=9C 10C", "KH KH KS KS", "QC QD QH"],
            "QS AS 8D 6S AH 10D 9S KC 3H AH",
            23,
        ),
    ],
)
def test_a_hint_does_not_put_the_next_player_out(hand, held, melds, discards, turns):
    melds = [f"2: {meld}" for meld in melds]
    view = seated("contract", hand, held, melds, discards, deal=6, turns=turns)
    move, why = hint(view)
    assert not any(tactics.lay_offs_of(view, move.card)) and "warned" not in why


def test_it_warns_when_every_card_would_put_the_next_player_out():
    view = seated("contract", "8C 8H", (1,), ["2: 8D 8S 8S", "2: 7D 7H 7S"], "QH")
    assert "Be warned that seat 2 could lay 8" in hint(view)[1]


def test_a_meld_is_laid_when_being_caught_with_it_would_lose_the_game():
    melds = ["1: AC 2C 3C 4C", "2: 9C 9D 9H 9S", "2: JS QS KS"]
    view = seated(
        "basic", "AD 3D KH 3S 4S 5S 7S", (3,), melds, "2H 10H JC KC KD 10D", turns=7, scores=(6, 85)
    )
    move, why = hint(view)
    assert move == parse_move("down 3S 4S 5S") and why.endswith("Then discard KH")


def test_two_hints_in_a_row_tell_one_plan():
    hand, discards = "2C 6C 9C 10C 9D QD 6H 10H JH 2S", "KC KS KH KD 9S"
    view = seated("basic", hand, (10,), (), discards, turns=5, phase="draw")
    move, (*_, plan) = advise(view)
    assert move == Take() and "the set 9C 9D 9S" in hint(view)[1] and isinstance(plan, Then)
    for planned in plan.moves:
        view = view.after(move)
        move = hint(view)[0]
        assert move == planned
    assert isinstance(move, Discard)


def test_a_dear_joker_is_thrown_when_it_can_never_be_laid_in_time():
    rules = {"based_on": "contract", "points": {"wild": 50}}
    melds = ["3: KC KD KH", "3: AD 2D 3D 4D", "3: 9S 10S JS QS"]
    melds += ["4: 5D 5H 5S", "4: 6C 7C 8C 9C", "4: JH QH KH AH"]
    hand = "JK 2C 5C 9C 3D 7D JD 2H 6H 10H 4S 8S QS"
    move, why = hint(seated(rules, hand, (12, 1, 1), melds, "AS", deal=6, turns=30))
    assert str(move) == "discard JK" and why.startswith("JK counts 50 points if you are caught")


@pytest.mark.parametrize(
    ("rules", "deal", "hand"),
    [
        ("liverpool", 7, "3C 4C 5C 7D 8D 10D 9H 10H JH 2S KS"),
        ("may-i", 6, "3C 4C 5C 7D 8D 10D 9H 9S 9C 6S KS"),
    ],
)
def test_a_joker_on_offer_is_weighed_by_what_it_does_for_the_contract(rules, deal, hand):
    view = seated(rules, hand, (11,) * 3, (), "JK", deal=deal, turns=3, phase="offer", turn=4)
    move, why = hint(view)
    assert "JK" in why and "mayi" not in f"{spoken(move)} {why}"
    assert move == MayI() or rules == "may-i"


def test_a_review_names_the_lay_off_that_was_thrown_away():
    melds = ["2: KC KD KH KS", "2: 4C 4D 4H", "1: 9S 10S JS QS", "2: 10H JH QH"]
    view = seated("basic", "JD QD 9H", (4,), melds, "2C 3D 5S", turns=23)
    (mistake,) = mistakes_in(view, parse_move("discard 9H"))
    why = why_in_english(mistake.why)
    assert "9H" in why and "laid off on meld 4" in why


def test_judge_gives_a_hint_from_the_view_of_the_seat_that_is_to_move(tmp_path):
    case = """[[case]]
    rules = "gin"
    hint = true
    hands = ["2C 3C 4C 7H 8H 9H KD KS 2D 9S", "{}"]
    discards = "KH"
    stock = "{}"
    """
    spades, diamonds = "AS 2S 3S 4S 5S 6S 7S 8S 10S", "3D 4D 5D 6D 7D 8D 9D 10D JD"
    ways = (f"{spades} JS", diamonds), (f"{diamonds} JS", spades)
    (path := tmp_path / "cases.toml").write_text("".join(case.format(*way) for way in ways))
    first, second = (
        json.loads(line)["hint"] for line in run("judge", path, "--json").stdout.splitlines()
    )
    assert first == second and first["move"] == "take" and "the set KD KH KS" in first["why"]
    assert f"Hint: take, because {first['why']}." in run("judge", path).stdout
