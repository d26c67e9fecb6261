"""The order in which the person's cards lie."""

import pytest

from p2p_rummy.rules.cards import spell
from p2p_rummy.web.front import MANNERS
from tests.people.fronts import Console, Page
from tests.player.staging import Staged, position, table

GIN = {"rules": "gin", "discards": "KC", "stock": "2-9D 2-6S"}
TEN = "AC AH AS 4D 5D 6D 9C 9H JS KH"


def test_of_two_alike_the_card_under_the_cursor_is_the_one_that_moves():
    person = table("2C 5D QC QC KS")
    person.enter("sort rank")
    left, right = person.player.hand.shown[2:4]
    person.player.hand.cursor = 3
    person.enter("move QC 5")
    assert person.cards == "2C 5D QC KS QC"
    assert person.player.hand.shown[2] is left and person.player.hand.shown[4] is right


def test_so_is_the_one_that_is_picked_on_a_page():
    person = Staged(manners=MANNERS, **position("2C 5D QC QC KS"))
    person.enter("sort rank; move QC 1")
    person.player.hand.pick_only([3])
    person.enter("move QC 5")
    assert person.cards == "QC 2C 5D KS QC"


def test_a_card_can_be_named_by_the_place_that_it_comes_from():
    person = table("2C 5D QC QC KS")
    person.enter("sort rank; move QC 1; move QC 5 from 4")
    assert person.cards == "QC 2C 5D KS QC"
    assert not person.enter("move QC 2 from 3")


def test_a_card_that_stays_where_it_is_is_not_said_to_have_moved():
    person = table("2C 5D KS")
    person.enter("sort rank; move 2C 0")
    assert "Moved" not in person.message


def test_a_hand_of_gin_lies_by_its_melds():
    assert table(TEN, drawn=False, **GIN).cards == "AC AS AH 4D 5D 6D 9C 9H JS KH"


def test_a_drawn_card_goes_to_its_place_and_keeps_the_cursor():
    person = table(TEN, drawn=False, **GIN)
    person.update(**position(f"{TEN} 7D", **GIN))
    assert person.cards == "AC AS AH 4D 5D 6D 7D 9C 9H JS KH"
    assert spell(person.player.hand.meant) == "7D"


def test_a_hand_that_the_person_has_arranged_keeps_its_order():
    person = table(TEN, drawn=False, **GIN)
    person.enter("move KH 1")
    before = person.cards
    person.update(**position(f"{TEN} 7D", **GIN))
    assert person.cards == f"{before} 7D"


@pytest.mark.parametrize(
    ("case", "hand", "groups"),
    [
        ({"rules": "contract"}, "2C 8S KH 8D 5H KS JK 8C", ["8C 8D 8S", "KS KH JK", "2C 5H"]),
        ({"rules": "contract", "deal": 3}, "9H 2C 5S 7S 4S JH 10H KD", ["4S 5S 7S", "9H 10H JH"]),
        ({"rules": "romme"}, "KH 4S 9C 6S JK 9D 9H 2D", ["4S JK 6S", "9C 9D 9H", "2D KH"]),
        ({"rules": "500"}, "QS 2H AS KS 7C 8C 5D", ["QS KS AS", "7C 8C", "2H 5D"]),
    ],
)
def test_every_game_groups_what_belongs_together(case, hand, groups):
    person = table(hand, drawn=False, discards="3D", stock="2-9D", **case)
    assert all(group in person.cards for group in groups), person.cards


def test_the_console_and_the_page_set_the_groups_apart():
    person = table(TEN, drawn=False, **GIN)
    console, page = Console(person.player.preferences), Page(person.player.preferences)
    console.show(person.scene)
    page.show(person.scene)
    assert "│A♣ │A♠ │A♥ │ │4♦ │5♦ │6♦ │ │9♣ │9♥ │ │J♠ │K♥ │" in console.look().text
    page.look()
    cards = page.seen["table"]["hand"]["cards"]
    assert [held["card"] for held in cards if held["opensGroup"]] == ["4D", "9C", "JS"]


def test_sort_goes_round_the_orders():
    person, told = table(TEN, drawn=False, **GIN), []
    for _ in range(3):
        person.enter("sort")
        told.append(person.message)
    assert told == ["Sorted by suit.", "Sorted by rank.", "Sorted by melds."]
