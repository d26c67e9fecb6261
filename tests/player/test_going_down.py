"""Laying several melds at once, with no commas to say which card belongs where."""

import pytest

from p2p_rummy.player.questions.question import Kind
from tests.player.staging import MANNERS, Staged, position, table

TWO_RUNS = {"deal": 3, "discards": "2D"}
RUNS = "7C 8C 9C 10C 4S 5S 6S JK"


@pytest.mark.parametrize("line", [f"down {RUNS}", "down"])
def test_a_joker_that_could_be_either_end_of_a_run_is_asked_about(line):
    person = table(f"{RUNS} KD 2H", **TWO_RUNS)
    person.enter(line)
    assert person.player.question().kind is Kind.WHICH
    assert sorted(label[3:] for label in person.buttons[:-1]) == ["JK=3S", "JK=7S"]
    person.enter(next(label[0] for label in person.buttons if "7S" in label))
    person.enter("discard KD")
    assert "JK=7S" in person.sent[0]


def test_a_script_that_leaves_the_melds_to_the_program_is_not_asked():
    known = position(f"{RUNS} KD 2H", **TWO_RUNS)
    person = Staged(manners=MANNERS._replace(scripted=True), **known)
    person.enter("down; discard KD")
    assert len(person.sent) == 2


def test_a_joker_that_could_join_either_meld_is_asked_about():
    person = table("7C 8C 9C KS KD KH JK 2H 4D", rules="romme")
    person.enter("down 7C 8C 9C KS KD KH JK")
    assert sorted(label[3:] for label in person.buttons[:-1]) == ["JK=10C", "JK=6C", "JK=KC"]


@pytest.mark.parametrize(
    ("picked", "case", "why"),
    [
        ("KC KD KH KS 3C 3D 3S", {}, "That is one king too many for two sets of 3."),
        ("KC KD KH KS 3C 3D 3S 3H", {}, "That is one 3 and one king too many for two sets of 3."),
        ("KC KD KH 3C 3D 3S 9H", {}, "9H is no part of two sets of 3."),
        ("KC KD KH 3C 3D", {}, "Those are 1 card short of two sets of 3."),
        ("KC KD KH 3C 3D 9H", {}, "Those are 1 card short of two sets of 3."),
        ("KC KD KH 3C 3D 3S 9H", {"rules": "basic"}, "9H is in none of those melds."),
        ("KC KD 9H", {}, "a set is all one rank"),
    ],
)
def test_cards_that_are_meant_for_several_melds_are_refused_for_what_is_wrong(picked, case, why):
    person = table("KC KD KH KS 3C 3D 3S 3H 9H 5D", **case)
    assert not person.enter(f"down {picked}")
    assert why in person.message
