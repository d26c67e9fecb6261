import pytest
from msgspec.structs import replace

from p2p_rummy.bots.advice import advise
from p2p_rummy.peer.denials import TableMovedOn
from p2p_rummy.peer.notices import Refused
from p2p_rummy.player.cards.progress import hand_title
from p2p_rummy.words.lines import as_text
from tests.player.staging import DOWN, NOW, THEIR_TURN, position, table

OFFER = THEIR_TURN | {"stock": "2D", "moves": ["2 draw"]}


def test_melds_are_staged_and_can_be_undone_until_the_discard():
    gran = table("3S 3H 3D 8S 8H JK KC 2C")
    before = gran.cards
    assert gran.enter("down") and gran.cards == "2C KC" and gran.sent == []
    assert gran.enter("undo") and gran.cards == before
    assert gran.enter("down 3 3 3, 8 8 jk=8d; x k")
    assert gran.sent == ["down 3D 3H 3S, JK=8D 8H 8S", "discard KC"]
    gran.enter("x 2c")
    assert not gran.enter("undo") and len(gran.sent) == 2


@pytest.mark.parametrize(
    ("hand", "left"),
    [
        ("AC AS 3D 4D 4S 8D 8H 9S JK JK 10C", "10C 3D 4D 4S 9S"),
        ("3C 3D 3H 5C 5D 5H KC KD KH 7S 9S", "3C 3D 3H 7S 9S"),
    ],
)
def test_the_line_the_hint_and_a_bare_down_propose_the_same_contract(hand, left):
    gran = table(hand)
    shown = as_text(hand_title(gran.player.own_view())).partition("You can go down: ")[2]
    assert f"down {shown}" == str(advise(gran.player.own_view())[0])
    assert gran.enter("down") and sorted(gran.cards.split()) == sorted(left.split())


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("add 2h", "add 2H to 3"),
        ("add q", "add QS to 4"),
        ("swap 10s in 2", "swap 10S in 2"),
        ("slide 10s low", "slide 10S in 4 low"),
        ("add 6h", ["1: 6H to meld 1", "2: 6H to meld 3", "Back"]),
        ("add jk to 3", ["1: JK=2H to meld 3", "2: JK=6H to meld 3", "Back"]),
        ("x 7", ["1: 7C", "2: 7D", "Back"]),
        ("x jk", ["Keep it", "Discard it anyway"]),
        ("x 2h", ["Keep it", "Discard it anyway"]),
    ],
)
def test_what_is_left_out_is_filled_in_or_asked(typed, outcome):
    gran = table("2H 6H QS 10S JK 7C 7D", DOWN)
    assert gran.enter(typed)
    if isinstance(outcome, str):
        assert list(map(str, gran.player.turn.staged)) == [outcome]
    else:
        assert gran.buttons == outcome and not gran.player.turn.staged and not gran.sent
        second = gran.player.question().choices[1].command
        assert gran.enter("2")
        if typed == "x 7":
            assert gran.enter("yes")  # Both sevens make a meld with the joker.
        assert [*map(str, gran.player.turn.staged), *gran.sent] == [second]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("add 7c", "fits no meld"),
        ("add 7c to 3", "a run is all one suit"),
        ("add 2h to 9", "no meld 9"),
        ("x 9d", "You don't have 9D"),
        ("x", "Write it like this: discard JS"),
        ("down 7c 2h jk", "No card that the wild could stand for"),
        ("hello there", "isn't a command"),
        ("y", "Nothing is waiting for a yes or a no"),
    ],
)
def test_a_refusal_teaches(typed, words):
    gran = table("2H 6H QS 10S JK 7C 7D", DOWN)
    assert not gran.enter(typed) and words in gran.message and not gran.sent


def test_a_doubted_discard_is_made_by_a_yes_and_kept_by_a_no():
    gran = table("JK 7C 7D")
    assert gran.enter("x jk") and gran.enter("n") and not gran.sent
    assert gran.enter("x jk") and gran.enter("y") and gran.sent == ["discard JK"]


@pytest.mark.parametrize(
    ("notices", "sent"), [((), ["draw", "discard 9D"]), ((Refused(TableMovedOn()),), ["draw"])]
)
def test_a_move_chained_behind_a_draw_waits_for_the_card_unless_that_is_refused(notices, sent):
    gran = table("3S 9D", drawn=False, stock="KC")
    assert gran.enter("d; x 9d") and gran.sent == ["draw"]
    drawn = position("3S 9D KC")
    drawn["state"] = replace(drawn["state"], step=drawn["state"].step + 1)
    gran.update(**drawn, notices=notices)
    assert gran.sent == sent


def test_cards_that_were_arranged_move_only_when_asked():
    gran = table("3S 3H 9D KC")
    assert gran.enter("move kc 1") and gran.cards == "KC 3S 3H 9D"
    assert gran.update(**position("3S 3H 9D KC 4C")) and gran.cards == "KC 3S 3H 9D 4C"
    assert gran.enter("sort suit") and gran.cards == "4C KC 9D 3S 3H"
    assert gran.saved[-1].sort == "suit"


def test_may_i_passes_unasked_once_down_and_after_the_countdown():
    assert table("3S 3H", DOWN, **OFFER).sent == ["pass"]
    gran = table("3S 3H", **OFFER)
    assert as_text(gran.player.question().ticking) == "Passing in 6 s"
    gran.update(now=NOW + 5.9)
    assert not gran.sent and as_text(gran.player.question().ticking) == "Passing in 1 s"
    gran.update(now=NOW + 6)
    assert gran.sent == ["pass"]


def test_may_i_can_be_answered_early_and_the_answer_changed():
    gran = table("3S 3H", **THEIR_TURN)
    assert gran.enter("n") and "You will pass" in gran.asked
    assert gran.enter("y") and "You will ask" in gran.asked and not gran.sent
    gran.update(**position("3S 3H", **OFFER))
    assert gran.sent == ["mayi"]
