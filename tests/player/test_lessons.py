"""In a lesson, the bright button is the step."""

import pytest

from p2p_rummy.player.learning.lessons import LESSONS
from p2p_rummy.player.learning.practice import Practice
from p2p_rummy.player.learning.pupil import Pupil
from p2p_rummy.player.table import TableScene
from p2p_rummy.words.lines import as_text
from tests.people.fronts import FRONTS, Plain, forgetful_preferences


@pytest.mark.parametrize("kind", FRONTS)
@pytest.mark.parametrize("game", LESSONS)
def test_the_bright_button_alone_takes_a_learner_through_the_lesson(game, kind):
    front, table = kind(forgetful_preferences()), Practice(LESSONS[game], "Gran")
    scene = TableScene(Pupil(table, table.handle, front.preferences, front.manners))
    front.show(scene)
    for _ in LESSONS[game].steps:
        table.let_them_move()
        scene.follow(table.snapshot())
        front.changed()
        if as_text(scene.question().title).startswith("LESSON: STEP"):
            front.look()
            if kind is Plain:
                front.ask_again().bright.press()
                assert "not this step" not in front.look().text
            else:
                front.look().bright.press()
                assert not as_text(scene.dialogue.message)
    scene.follow(table.snapshot())
    assert as_text(scene.question().title) == "WELL DONE"
