"""Gin, 500 and the games with an opening, as a person types and sees them."""

import random

import pytest

from p2p_rummy.console.cells import width
from p2p_rummy.console.table.picture import TablePicture
from p2p_rummy.player.cards.progress import hand_title
from p2p_rummy.player.commands import help_lines
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.rules.cards import PACK, spell
from p2p_rummy.words.lines import as_text
from tests.player.staging import table

CAN_KNOCK = "4S 5S 6S 7C 7D 7H JD QD KD 5D 2C"
STOCK = "3D 8C 9C"


def gin(hand=CAN_KNOCK, **case):
    return table(hand, **{"rules": "gin", "discards": "KC", "stock": STOCK} | case)


def five_hundred(hand="8H 9H 4D", melds=(), **case):
    usual = {"rules": "500", "drawn": False, "discards": "KC 7H 2S QS", "stock": STOCK}
    return table(hand, melds, **usual | case)


def screen(staged, *keys, columns=80):
    picture = TablePicture(staged.scene)
    for key in keys:
        picture.press(key)
    rows = picture.paint(columns, 22)
    assert all(width(row) <= columns for row in rows)
    return "\n".join(map(as_text, rows))


def title(staged):
    return as_text(hand_title(staged.player.own_view()))


def test_the_box_offers_a_knock_and_enter_alone_never_makes_it():
    staged = gin()
    assert "Knock with 2, throw 5D" in staged.buttons and "can knock" in staged.asked
    screen(staged, "left", "enter")
    assert [move.split()[0] for move in staged.sent] == ["discard"]


def test_no_knock_is_offered_above_the_limit():
    staged = gin(rules="oklahoma", upcard="AS")
    assert not any("nock" in label for label in staged.buttons)
    assert "Only gin may knock" in screen(staged)


@pytest.mark.parametrize("turn", [1, 2])
@pytest.mark.parametrize("columns", [60, 80])
def test_the_knock_limit_and_the_deadwood_are_always_on_the_screen(turn, columns):
    staged = gin(CAN_KNOCK[:-3], drawn=False, turn=turn, rules="oklahoma", upcard="7S")
    shown = screen(staged, columns=columns)
    assert "Knock with 7 or less" in shown and "Deadwood 5." in shown


@pytest.mark.parametrize(
    ("typed", "thrown"),
    [("knock", "5D"), ("knock 2c", "2C"), ("knock 2", "2C"), ("KNOCK 5♦", "5D")],
)
def test_a_knock_is_completed_with_the_best_melds(typed, thrown):
    staged = gin()
    assert staged.enter(typed)
    assert staged.sent == [f"knock {thrown} with 4S 5S 6S, 7C 7D 7H, JD QD KD"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("knock KD", "a deadwood of 27, and you need 10 or less"),
        ("knock 9S", "You don't have 9S"),
        ("gin", "That is no gin: it leaves 2C"),
        ("down 7 7 7", "nothing is laid until you knock"),
        ("down", "nothing is laid until you knock"),
    ],
)
def test_a_refused_knock_says_why_and_spoils_nothing(typed, why):
    staged = gin()
    cards = staged.cards
    assert not staged.enter(typed) and why in staged.message
    assert (staged.cards, staged.sent) == (cards, [])
    assert staged.enter("knock")


@pytest.mark.parametrize(("typed", "sent"), [("y", "take"), ("no", "pass"), ("pass", "pass")])
def test_the_first_upcard_is_taken_or_passed(typed, sent):
    staged = gin(CAN_KNOCK[:-3], drawn=False, opening=True)
    assert staged.buttons[:2] == ["Take KC", "Pass"] and staged.enter(typed)
    assert staged.sent == [sent]


def test_help_lists_the_moves_of_this_game_only():
    of_gin, of_500 = help_lines(gin().player), help_lines(five_hundred().player)
    assert {"knock", "pass"} <= set(of_gin) and not {"down", "mayi", "pile"} & set(of_gin)
    assert {"down", "pile", "pass"} <= set(of_500) and not {"knock", "mayi"} & set(of_500)


@pytest.mark.parametrize(
    "typed",
    ["take 3", "take 7h", "take 7", "take 7H with 8 9", "pick up 3 cards", "take 3 and meld 7-9H"],
)
def test_a_deep_take_can_be_typed_in_a_card_table_s_words(typed):
    staged = five_hundred()
    assert "You could take 7H with 8H 9H." in staged.asked
    assert staged.enter(typed) and staged.sent == ["take 3 down 7H 8H 9H"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("take 5", "only 4 cards"),
        ("take 4", "To take KC you must lay it at once"),
        ("take 4 down 7H 8H 9H", "must lay the deepest at once, which is KC"),
        ("take 5D", "no 5D in the discard pile"),
    ],
)
def test_a_refused_take_says_why(typed, why):
    staged = five_hundred()
    assert not staged.enter(typed) and why in staged.message and not staged.sent


def test_a_number_that_could_be_a_depth_or_a_rank_is_asked_about():
    staged = five_hundred("8H 9H 3D 3C", discards="3S KC 7H 2S QS")
    staged.enter("take 3")
    assert staged.player.question().kind is Kind.WHICH and not staged.sent


def test_with_no_stock_the_box_offers_only_a_take_that_lays_or_a_pass():
    assert five_hundred(stock="").buttons[:2] == [
        "Take 3 cards: 7H with 8H 9H",
        "Pass, and end the hand",
    ]


def test_the_table_shows_who_laid_each_card_and_each_seat_s_points():
    staged = five_hundred("8S 4D 2C", ["2: 5S 6S 7S"], drawn=True)
    staged.enter("add 8S")
    you, bo = (" ".join(row.split()) for row in screen(staged).splitlines()[2:4])
    assert (you, bo) == (">You 2 0 8", "Bo 2 0 18 1: 5S 6S 7S 8S(You) new")


def test_a_wild_is_offered_where_only_another_card_makes_room_for_it():
    rules = {"based_on": "500", "wilds_in_meld": "half", "wild_ranks": ["2"]}
    staged = five_hundred("4C KS 9D", ["2: 5C 2D=6C 7C 2H=8C"], rules=rules, discards="JK QH")
    assert list(map(str, staged.player.own_view().takes[2])) == ["take 2 add 4C JK=3C to 1"]


def test_a_take_is_offered_that_lays_a_card_of_a_wild_rank_as_itself():
    rules = {"based_on": "500", "wilds_in_meld": 1, "wild_ranks": ["2"]}
    staged = five_hundred("2C KS 9D", ["2: 3C JK=4C 5C"], rules=rules, discards="AC QH")
    assert list(map(str, staged.player.own_view().takes[2])) == ["take 2 add AC 2C to 1"]


@pytest.mark.parametrize("others", [1, 7])
def test_a_pile_of_forty_can_be_walked_and_taken_from_at_every_depth(others):
    cards = random.Random(1).sample(PACK, 43)
    pile, taken = cards[3:], 0
    for depth in range(1, 41):
        staged = five_hundred(spell(cards[:3]), discards=spell(pile), others=others)
        ways = staged.player.own_view().takes.get(depth)
        keys = ["up", *["left"] * (depth - 1)]
        assert f">{pile[-depth]}{'*' if ways else ''}" in screen(staged, *keys)
        screen(staged, *keys, "enter")
        if staged.player.question().kind is Kind.WHICH:
            staged.enter("1")
        assert bool(staged.sent) == bool(ways or depth == 1)
        taken += bool(staged.sent)
    assert taken > 15


def test_two_players_see_most_of_a_long_pile_at_once():
    shown = screen(five_hundred("8H", discards=spell(PACK[:30])))
    assert all(f" {card}" in shown for card in PACK[:30]) and " more " not in shown


@pytest.mark.parametrize(
    ("hand", "house", "said"),
    [
        ("KC KD JK 2C 2D 2S 9H", {}, "4 more points to open. You have 36: "),
        ("KC 9D 2S 5H", {}, "40 more points to open."),
        ("KC KD JK 4H 5H 6H 9S", {}, "You can open with 45: "),
        ("KC KD JK 4H 4S 4D 9S", {"opening_needs": "pure run"}, "A run with no wild to open. "),
    ],
)
def test_the_line_by_the_hand_says_what_it_lacks_to_open(hand, house, said):
    assert said in title(table(hand, rules={"based_on": "romme"} | house))


def test_an_opening_that_falls_short_is_refused_with_the_count():
    staged = table("KC KD JK 2C 2D 2S 9H", rules="romme")
    assert (
        not staged.enter("down") and "36 points, and you need 40 to open: 4 more" in staged.message
    )


def test_kalooki_s_discard_is_taken_only_to_open_with():
    staged = table("KH KS 8S 9S 10S 4D 5D", rules="kalooki", drawn=False, discards="KC")
    assert "Take KC and open" in staged.buttons and "Take KC" not in staged.buttons
    assert staged.enter("take") and staged.sent == ["take 1 down 8S 9S 10S, KC KH KS"]
    short = table("2H 2S 8S 9S 10S 4D 5D", rules="kalooki", drawn=False, discards="2C")
    assert not short.enter("take") and "33 points, and you need 40" in short.message
