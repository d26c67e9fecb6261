"""The bright button is never a plain blunder, and a blunder is asked about once."""

import pytest

from p2p_rummy import parse_cards
from p2p_rummy.player.questions.question import Kind
from tests.people.fronts import Console, Page, Plain, forgetful_preferences
from tests.player.staging import Staged, position, table

GIN = {"rules": "gin", "discards": "KC", "stock": "2-9D 2-6S"}
FIVES = "5C 5S 2H 7D 9S JH QC KD 8C 3S"
ALMOST_GIN = "2C 3C 4C 7H 8H 9H 10S JS QS KS"


def at(kind, hand, **case):
    front = kind(forgetful_preferences())
    person = Staged(manners=front.manners, **position(hand, **case))
    front.show(person.scene)
    return front, person


def tap(person, card):
    person.player.hand.pick_only([person.player.hand.cards.index(*parse_cards(card))])


def test_enter_after_a_draw_never_throws_the_card_that_made_a_meld():
    console, person = at(Console, FIVES, drawn=False, **GIN)
    person.update(**position(f"{FIVES} 5D", **GIN))
    assert "5♦" not in console.look().bright.label
    console.key("enter")
    assert not person.sent


def test_whoever_points_at_a_card_of_a_meld_is_asked_once():
    console, person = at(Console, f"{FIVES} 5D", **GIN)
    console.look()
    console.key(f"card {person.player.hand.cards.index(*parse_cards('5D'))}")
    console.key("enter")
    assert person.asked == "5D is part of your meld 5C 5D 5S. Discard it?"
    assert console.look().bright.label == "Keep it"
    person.enter("yes")
    assert person.sent == ["discard 5D"]


def test_a_page_lights_no_discard_that_breaks_a_meld():
    page, person = at(Page, f"{FIVES} 5D", **GIN)
    tap(person, "5D")
    assert "Discard" not in page.look().bright.label
    tap(person, "KD")
    assert page.look().bright.label == "Discard K♦"


@pytest.mark.parametrize("card", ["5D", "KS", "3C"])
def test_with_gin_in_hand_the_bright_button_is_gin_whatever_is_tapped(card):
    page, person = at(Page, f"{ALMOST_GIN} 5D", **GIN)
    tap(person, card)
    assert page.look().bright.label == "Gin, throw 5♦"


@pytest.mark.parametrize("line", ["discard 5D", "discard KS", "knock KS"])
def test_passing_up_gin_is_asked_about(line):
    _, person = at(Plain, f"{ALMOST_GIN} 5D", **GIN)
    person.enter(line)
    assert not person.sent and "You could go out" in person.asked
    person.enter("yes")
    assert person.sent[0].startswith(line)


def test_a_knock_with_deadwood_may_be_passed_up_and_is_never_bright():
    page, person = at(Page, "2C 3C 4C 7H 8H 9H 10S JS QS 3D KD", **GIN)
    tap(person, "KD")
    page.look().bright.press()
    assert person.sent == ["discard KD"]
    page, person = at(Page, "2C 3C 4C 7H 8H 9H 10S JS QS 3D KD", **GIN)
    assert "Knock" not in page.look().bright.label


@pytest.mark.parametrize(
    ("hand", "case", "card", "why"),
    [
        ("KC KD KS 3C 3D 3S 9H 5D", {}, "KD", "Without KD you could not go down"),
        ("KC KD KS QC QD QS 9H 5D", {"rules": "romme"}, "QD", "Without QD you could not open"),
        ("7C 8C 9C 2H KD", {"rules": "basic"}, "8C", "8C is part of your meld 7C 8C 9C"),
        ("7C 8C 9C KD", {"rules": "basic"}, "KD", "You could go out"),
        ("7C 8C 9C KD", {"rules": "500"}, "KD", "You could go out"),
    ],
)
def test_every_game_asks_before_a_discard_that_spoils_what_is_ready(hand, case, card, why):
    person = table(hand, discards="2S", stock="2-9D", **case)
    person.enter(f"discard {card}")
    assert not person.sent and why in person.asked


@pytest.mark.parametrize(
    ("hand", "case", "card"),
    [
        ("KC KD KS KH 3C 3D 3S 9H", {}, "9H"),
        ("KC KD KS 5H 6H 7H 9S 2D", {}, "6H"),  # A run is no use to two sets.
        ("7C 8C 8C 9C 2H KD", {"rules": "romme"}, "8C"),
    ],
)
def test_a_card_that_nothing_needs_goes_unasked(hand, case, card):
    person = table(hand, discards="2S", stock="2-9D", **case)
    person.enter(f"discard {card}")
    assert person.sent == [f"discard {card}"]


def test_a_way_out_that_was_lost_by_laying_badly_is_pointed_out():
    person = table("7C 8C 9C 10C 10D 10H KD", rules="basic", discards="2S", stock="2-9D")
    person.enter("down 7C 8C 9C 10C; discard KD")
    assert not person.sent and "Undo" in person.buttons


def test_a_discard_that_would_make_gin_is_the_bright_one_to_take():
    case = GIN | {"discards": "KS", "drawn": False}
    page, person = at(Page, "2C 3C 4C 7H 8H 9H 10S JS QS 5D", **case)
    assert page.look().bright.label == "Take K♠"
    person.enter("draw")
    assert person.player.question().kind is Kind.DOUBT and not person.sent
