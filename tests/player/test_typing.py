"""Typing in any script, and with any input method."""

import pytest

from p2p_rummy import load_bot, load_rules
from p2p_rummy.bots.arena import play_hand
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.requests import Say
from p2p_rummy.player.cards.readings import readings
from p2p_rummy.player.cards.spoken import as_letters
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.text import spelt, typed_name
from tests.player.evening.test_evening import in_a_loop
from tests.player.evening.visitor import visit
from tests.player.staging import table
from tests.processes import run

ALI_REZA = "علی\u200cرضا"
FAMILY = "👩\u200d👩\u200d👧"


@pytest.mark.parametrize("typed", ["ｄｉｓｃａｒｄ　ＫＣ", "discard ｋｃ", "discard king"])
def test_wide_letters_and_a_rank_alone_are_read(typed):
    gran = table("3S KC")
    assert gran.enter(typed) and gran.sent == ["discard KC"]


def test_a_wide_question_mark_asks_for_help():
    gran = table("3S KC")
    assert gran.enter("？") and gran.player.dialogue.page


def test_a_letter_of_another_layout_is_told_so():
    gran = table("3S KC")
    assert not gran.enter("в") and "keyboard's layout" in gran.message


@pytest.mark.parametrize("digit", ["２", "۲", "२"])
@in_a_loop
async def test_a_row_is_chosen_by_a_digit_of_any_script(digit):
    async with visit() as gran:
        await gran.chooses("Play the computer")
        await gran.types("to start, or change something first", digit)
        await gran.sees("Gin Rummy")


@pytest.mark.parametrize("text", [ALI_REZA, FAMILY, "２ ｗｉｄｅ"])
def test_chat_is_sent_as_it_was_spelt(text):
    gran = table("3S KC")
    gran.update(address="10.0.0.1:47800")
    assert gran.enter(f"ｓａｙ {text}") and gran.requests == [Say(text)]


def test_a_joiner_is_kept_only_between_characters():
    assert spelt("\u200da\u200c\u200db\u200c \u200dc\u202e") == "a\u200cb c"


def test_a_name_keeps_its_joiners_where_the_version_allows():
    player = Keyring(b"ali").player(0, typed_name(ALI_REZA))
    assert player.in_version(3).spelt == ALI_REZA
    assert player.in_version(2).spelt == player.name == ALI_REZA.replace("\u200c", "")


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \uffa0", "\u0301"])
def test_a_name_that_does_not_show_is_refused(name):
    result = run("solo", "--autoplay", "--name", name)
    assert typed_name(name) == "" and result.returncode == 2 and "--name" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        'based_on\u202f=\u202f"basic"\npacks = 2',
        'based_on = "basic"\npacks = ２',
        "based_on = «\u202fbasic\u202f»\npacks = 2",
    ],
)
def test_a_rules_file_from_another_keyboard_loads(text, tmp_path):
    (clean := tmp_path / "a" / "ours.toml").parent.mkdir()
    clean.write_text('based_on = "basic"\npacks = 2')
    (typed := tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    assert load_rules(typed) == load_rules(clean)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("AH AS AD", "AH AS AD"),
        ("ah as ad", "ah as ad"),
        ("3 down AS 2S 3S", "3 down AS 2S 3S"),
        ("JK AS AD", "JK AS AD"),
        ("jk as ad", "jk as ad"),
        ("ah ad jk as ac", "ah ad jk=ac"),
        ("ah ad joker as ace of spades", "ah ad joker=AS"),
    ],
)
def test_the_ace_of_spades_is_not_taken_for_the_word_as(typed, read):
    assert as_letters(typed, table("AH AS AD JK 3S").player.own_view()) == read


@pytest.mark.parametrize("preset", PRESETS)
def test_every_move_that_a_button_could_send_is_read_as_itself(preset):
    class Typist:
        def move(self, view):
            move = load_bot("steady").move(view)
            verb, _, rest = str(move).partition(" ")
            assert move in readings(view, verb, as_letters(rest, view))
            typed.append(verb)
            return move

    rules, typed = load_rules(preset), []
    for seed in range(3):
        play_hand([Typist(), Typist()], rules, Standing((0, 0)), Entropy(b"typed %d" % seed))
    assert "discard" in typed
