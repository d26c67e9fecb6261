"""What the table says, in another language and to a guest on a phone."""

import re

import pytest

from p2p_rummy.console.sheets import read_out, set_out
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.player.cards.progress import hand_title
from p2p_rummy.player.cards.spoken import as_words
from p2p_rummy.rules.cards import parse_laid
from p2p_rummy.words.lines import as_text, joined, line
from p2p_rummy.words.viewer import Viewer, viewing
from tests.player.staging import DOWN, MANNERS, NAMES, NOW, THEIR_TURN, Staged, position, table
from tests.words.made_up import language, read_back

BO_GONE = (Missing(2, NOW, reachable=False),)


def english_in(*parts):
    spans = (span.text for span in line(*parts) if not span.card)
    return set(re.findall("[A-Za-z]+", " ".join(spans))) - set(NAMES)


def box_of(person):
    asked = person.player.question()
    labels = (choice.label for choice in asked.choices)
    return line(asked.title, asked.text, asked.brief, asked.ticking, asked.note, *labels)


@pytest.mark.parametrize(
    ("hand", "case", "typed"),
    [
        ("2C 5D KS", {"drawn": False, "discards": "QS"}, ""),
        ("7C 7D 7S 9C 9D 9S KS 2H", {}, ""),
        ("7C 7D 9S JK", {}, "discard JK"),
        ("7C 7D 9S 4H", {}, "down"),
        ("6H JK KS 2D", {"melds": DOWN}, "add JK"),
        ("2C 5D KS", THEIR_TURN | {"others": 2}, ""),
        ("2C 5D KS 9H", {"rules": "kalooki"}, ""),
    ],
)
def test_a_turn_has_no_english_left_in_another_language(hand, case, typed):
    with viewing(Viewer(language())):
        gran = table(hand, **case)
        gran.enter(typed)
        assert box_of(gran)
        title = hand_title(gran.player.turn.view)
        assert not english_in(box_of(gran), gran.player.dialogue.message, title)


@pytest.mark.parametrize("news", [{"now": NOW + 5}, {"now": NOW + 120}, {"paused": True}])
def test_nor_has_a_table_that_is_held_up(news):
    with viewing(Viewer(language())):
        gran = table("3S 3H", others=2, **THEIR_TURN)
        gran.update(missing=BO_GONE, **news)
        assert "Bo" in gran.asked and not english_in(box_of(gran), *gran.player.story.lines)


@pytest.mark.parametrize("typed", ["score", "table", "details"])
def test_nor_have_its_pages(typed):
    with viewing(Viewer(language())):
        gran = table("6H KS", DOWN)
        gran.enter(typed)
        page = gran.player.dialogue.page
        rows = (row for row in (*set_out(page, 200), *read_out(page)))
        told = (row for row in rows if not read_back(as_text(row)).startswith("Table words"))
        assert page and not english_in(*told)


def test_cards_are_spoken_in_the_language_but_typed_in_english():
    with viewing(Viewer(language())):
        spoken = as_words(joined(parse_laid("10C JK=JC")))
        gran = table("2C 5D KS")
        assert gran.enter("discard the king of spades") and gran.sent == ["discard KS"]
    assert not english_in(spoken) and read_back(spoken) == "ten of clubs, joker as jack of clubs"


def test_a_guest_is_told_of_no_machine_and_nothing_to_type():
    guest = Viewer(front="page", is_guest=True)
    with viewing(guest):
        known = position("3S 3H", others=2, **THEIR_TURN)
        gran = Staged(manners=MANNERS._replace(viewer=guest), **known)
        gran.update(missing=BO_GONE, now=NOW + 5)
        assert gran.asked == "Bo is out of reach. We keep trying."
        assert not gran.enter("9") and gran.message == "There is no choice 9."
        assert not gran.enter("xyzzy")
        assert gran.message == "'xyzzy' isn't a command. Send /help for the list."
