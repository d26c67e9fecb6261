"""The console in a language that is 40% longer, and has no ASCII letters."""

import re

import pytest

from p2p_rummy.player.commands import help_lines
from p2p_rummy.player.learning.lessons import LESSONS, YOU
from p2p_rummy.player.learning.practice import Practice
from p2p_rummy.player.learning.pupil import Pupil
from p2p_rummy.player.table import TableScene
from p2p_rummy.words.lines import as_text, line
from p2p_rummy.words.viewer import Viewer, viewing
from tests.people.fronts import SIZES, Console, Plain, forgetful_preferences
from tests.player.staging import table
from tests.words.made_up import language, read_back

# Cards, and the names of players and of games, are the same in every language.
_NOT_WORDS = re.compile(r"[AJQK][♣♦♥♠…]|JK|Sam|Robin|Rummy|Rum|Basic|Contract|Gin|Rommé")


@pytest.fixture(autouse=True)
def _foreign():
    with viewing(Viewer(language(), "screen")):
        yield


def foreign(kind):
    front = kind(forgetful_preferences())
    front.manners = front.manners._replace(
        viewer=front.manners.viewer._replace(language=language())
    )
    return front


def english_in(*texts):
    return re.findall("[A-Za-z]+", _NOT_WORDS.sub("", " ".join(texts)))


def drawn(part):
    return "".join(span.text for span in line(part))


def steps_of(game, front):
    """Yield at each of the learner's steps, and then take it."""
    practice = Practice(LESSONS[game], "Яна")
    scene = TableScene(Pupil(practice, practice.handle, front.preferences, front.manners))
    front.show(scene)
    for step in (step for step in LESSONS[game].steps if step.seat == YOU):
        while practice.is_their_move:
            practice.let_them_move()
        scene.follow(practice.snapshot())
        yield step
        assert scene.enter(scene.question().choices[0].command)


@pytest.mark.parametrize("game", LESSONS)
def test_each_task_of_a_lesson_and_each_hint_about_the_keys_is_whole(game):
    console = foreign(Console)
    for step in steps_of(game, console):
        for size in SIZES:
            rows = list(map(drawn, console.rows(*size)))
            assert drawn(step.task) in " ".join(re.findall("║ (.*?) *║", "\n".join(rows)))
            assert "…" not in rows[-1]
            assert [row for row in rows if english_in(row)] == []


def test_each_figure_ends_under_its_heading():
    console = foreign(Console)
    next(steps_of("500", console))
    _, headings, own, *_ = map(drawn, console.rows(80, 24))
    ends = [[word.end() for word in re.finditer(r"\S+", row)] for row in (headings, own)]
    assert english_in(headings) == [] and ends[0][:3] == ends[1][-3:]


def test_the_menus_and_the_help_on_each_command_hold_no_english():
    person = table("2C 5D QC")
    said = list(map(as_text, help_lines(person.player).values()))
    for command in ("menu", "more", "quit"):
        assert person.enter(command)
        said += [as_text(person.player.question().title), *person.buttons]
    assert english_in(*said) == []


def test_plain_keeps_its_own_language_when_a_guests_task_has_it_print():
    plain = foreign(Plain)
    next(steps_of("basic", plain))
    with viewing(Viewer(front="page")):
        plain.changed()
    assert "Take the discard" in read_back(text := plain.look().text) and "Take the" not in text
