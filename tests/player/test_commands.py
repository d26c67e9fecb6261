import pytest

from p2p_rummy.peer.knocks import DoorKnock
from p2p_rummy.peer.notices import ChatLine, Nudge
from p2p_rummy.peer.requests import AnswerKnock, LeaveForGood, Quit, Say, SendAway
from p2p_rummy.player.cards.spoken import as_letters
from p2p_rummy.player.commands import COMMANDS
from p2p_rummy.player.player import GOODBYE_S
from p2p_rummy.player.typed import Typed, answers_a_question, parse_commands
from p2p_rummy.words.lines import as_text
from tests.player.staging import THEIR_TURN, link, lobby, table

KNOCKS = (DoorKnock(link(8), "Hal", watch=False), DoorKnock(link(7), "Gus", watch=True))


def test_each_word_and_short_form_means_its_own_command():
    for command in COMMANDS.values():
        for word in (command.word, *command.short):
            assert parse_commands(word.upper()) == [Typed(command.word)]


@pytest.mark.parametrize(
    ("typed", "yes"), [("admit", True), ("y", True), ("1", True), ("refuse", False), ("n", False)]
)
def test_admit_and_refuse_answer_whoever_knocked_first(typed, yes):
    gran = lobby()
    gran.update(knocks=KNOCKS)
    assert gran.asked == "Hal would like to sit down."
    assert gran.enter(typed) and gran.requests == [AnswerKnock(link(8), yes)]


@pytest.mark.parametrize("typed", ["admit", "refuse"])
def test_with_nobody_at_the_door_there_is_nothing_to_answer(typed):
    gran = lobby()
    assert not gran.enter(typed) and gran.message == "Nobody is at the door." and not gran.requests


def test_a_knock_waits_behind_ones_own_turn():
    gran = table("3S 9D")
    gran.update(knocks=KNOCKS)
    assert not gran.enter("y") and not gran.requests
    assert gran.enter("x 9d") and gran.asked == "Hal would like to sit down."


@pytest.mark.parametrize("typed", ["kick cy", "kick 3"])
def test_kick_takes_a_name_or_a_seat(typed):
    gran = lobby()
    assert gran.enter(typed) and gran.requests == [SendAway(link(3))]


@pytest.mark.parametrize("typed", ["kick", "kick Gran", "kick 1", "kick Zed"])
def test_a_kick_that_names_no_guest_asks_whom(typed):
    gran = lobby()
    assert gran.enter(typed) and gran.buttons == ["Back", "Bo", "Cy"] and not gran.requests
    assert gran.enter("2") and gran.requests == [SendAway(link(2))]


def test_only_the_opener_can_kick_and_only_in_the_lobby():
    for person in (lobby(seat=2), table("3S 9D", others=2)):
        assert not person.enter("kick Cy") and "Only the table's opener" in person.message
        assert not person.requests


def test_a_nudge_is_sent_from_a_seat_and_rings_once_where_it_is_heard():
    gran, watcher = lobby(), lobby(seat=0)
    assert gran.enter("nudge; say a; b") and gran.requests == [Say(""), Say("a; b")]
    assert not watcher.enter("nudge") and not watcher.requests
    gran.update(notices=(ChatLine("Bo", "hello"),))
    assert not gran.player.dialogue.take_ring()
    gran.update(notices=(Nudge("Bo"),))
    assert as_text(gran.player.story.lines[-1]) == "Bo nudges the table."
    assert gran.player.dialogue.take_ring() and not gran.player.dialogue.take_ring()


@pytest.mark.parametrize("lines", [["quit for good"], ["quit forever"], ["quit", "3"]])
def test_quitting_for_good_gives_up_the_seat_and_stays_to_say_so(lines):
    gran = table("3S 9D")
    assert all(map(gran.enter, lines)) and gran.requests == [LeaveForGood(), Quit(GOODBYE_S)]


def test_no_other_way_of_quitting_gives_up_the_seat():
    gran, early = table("3S 9D"), lobby()
    assert gran.enter("quit") and not gran.enter("y") and not gran.requests
    assert gran.enter("quit later") and list(map(type, gran.requests)) == [Say, Quit]
    assert early.enter("quit for good") and early.requests == [Quit()]


def test_piped_input_waits_for_a_question_unless_its_command_need_not():
    gran = table("3S 3H", **THEIR_TURN)
    assert gran.scene.can_take("say hello") and not gran.scene.can_take("draw")
    assert table("3S 3H", drawn=False).scene.can_take("draw")


def test_tab_offers_the_listed_words_and_then_what_the_command_takes():
    offered = table("3S 9D").scene.completions
    assert "sort" in offered("so") and "goon" not in offered("g")
    assert list(offered("x ")) == ["3S", "9D"] and not offered("say ")
    assert list(offered("d; sort ")) == ["suit", "rank", "auto"]


def test_an_answer_is_known_for_one_however_it_is_typed():
    for line in ("may i!", "May I?", "mayi?", "buy?", "pass;", "1; sort", " Y"):
        assert parse_commands(line) and answers_a_question(line), line
    assert not answers_a_question("say yes")


def test_cards_can_be_said_with_their_article():
    said = "meld the joker as the king of hearts, the ten of clubs"
    assert as_letters(said, table("JK 10C").player.own_view()) == "meld joker=KH, 10C"
