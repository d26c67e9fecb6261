"""Hints, help and the table's usual words."""

import pytest

from p2p_rummy.player.cards.spoken import as_words
from p2p_rummy.words.lines import as_text, line
from p2p_rummy.words.messages import say
from tests.player.staging import DOWN, THEIR_TURN, lobby, table


def page(staged):
    return "\n".join(map(as_text, staged.player.dialogue.page))


@pytest.mark.parametrize(
    ("hand", "case"),
    [
        ("3S 3H 3D 8S 8H KC 2D", {"drawn": False, "discards": "8D", "stock": "2C"}),
        ("3S 3H KC 9D 5H", {}),
        ("KC 6H 9D", {"melds": DOWN}),
        ("10S KC 2C 4D", {"melds": DOWN}),
        ("3S 3H 3D 8S 8H 8D KC KD KS", {}),
    ],
)
def test_enter_after_a_hint_makes_the_move_that_it_named(hand, case):
    gran = table(hand, **case)
    gran.enter("hint")
    hinted = gran.message.removeprefix("Hint: ").partition(", because")[0]
    question = gran.player.question()
    gran.enter(question.choices[question.suggested].command)
    assert [*gran.sent, *map(str, gran.player.turn.staged)] == [hinted]


def test_a_card_that_fits_is_offered_without_being_picked():
    gran = table("AC 2H KD", DOWN)
    assert gran.player.hand.meant[0].rank == 1 and "Lay off 2H" in gran.buttons
    assert gran.enter("lay off") and gran.cards == "AC KD"


@pytest.mark.parametrize(
    ("typed", "case", "sent"),
    [
        ("pick up", {"drawn": False, "discards": "8D"}, "take"),
        ("Throw the King of clubs", {}, "discard KC"),
        ("buy", THEIR_TURN | {"stock": "2D", "moves": ["2 draw"]}, "mayi"),
        ("May I?", THEIR_TURN | {"stock": "2D", "moves": ["2 draw"]}, "mayi"),
    ],
)
def test_the_usual_words_of_a_card_table(typed, case, sent):
    gran = table("3S KC", **case)
    assert gran.enter(typed) and gran.sent == [sent]


def test_a_guess_is_made_only_among_the_commands_that_apply():
    gran, opener = table("3S KC"), lobby()
    assert not gran.enter("kik") and "kick" not in gran.message
    assert not gran.enter("discrd") and "'discard'" in gran.message
    assert not opener.enter("discrd") and "discard" not in opener.message
    assert not opener.enter("kik") and "'kick'" in opener.message


def test_help_begins_with_what_applies_and_explains_a_word():
    gran = table("3S KC")
    gran.enter("help")
    now = page(gran).partition("\nKeys")[0]
    assert "hint" in now and "mayi" not in now and len(now.splitlines()) < 9
    for word, example in (("set", "7C 7D 7S"), ("Runs", "4H 5H 6H"), ("joker", "JK=7S")):
        assert gran.enter(f"help {word}") and example in page(gran)
    assert not gran.enter("help me")


def test_the_menu_says_that_it_is_your_turn():
    mine, theirs = table("3S KC"), table("3S KC", **THEIR_TURN)
    assert mine.enter("menu") and as_text(mine.player.question().note) == "It is your turn"
    assert theirs.enter("menu") and not as_text(theirs.player.question().note)


def test_one_short_command_each_for_the_hand_the_turn_and_the_table():
    gran = table("3S KC", DOWN, **THEIR_TURN)
    assert gran.enter("turn") and gran.message.startswith("It is Bo's turn")
    assert gran.enter("hand") and page(gran).startswith("Your hand: 3S KC")
    assert gran.enter("table") and "meld 3: 3H 4H 5H" in page(gran)


def test_cards_as_words_leave_names_alone():
    said = line("KH laid ", say("{10C JK=JC QC}, {2D 2H}"), ".")
    assert as_words(said) == (
        "KH laid ten of clubs, joker as jack of clubs, queen of clubs; two of diamonds, "
        "two of hearts."
    )
