import re
import subprocess

import pytest

from p2p_rummy.console.front.screen import MANNERS
from p2p_rummy.console.table.picture import TablePicture
from p2p_rummy.player.learning.lessons import LESSONS, YOU
from p2p_rummy.player.learning.practice import Practice
from p2p_rummy.player.learning.pupil import Pupil
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.player.table import TableScene
from p2p_rummy.store.home import Settings
from p2p_rummy.words.lines import as_text, line
from tests.console.terminal import Terminal
from tests.processes import PROGRAM
from tests.systems import needs_a_terminal


class Learner:
    """At a lesson's screen, where the others move at once."""

    def __init__(self, game):
        self.table, self._requests = Practice(LESSONS[game], "Gran"), []
        preferences = Preferences(Settings(always_ask=True), print, print)
        self.pupil = Pupil(self.table, self._requests.append, preferences, MANNERS)
        self.scene = TableScene(self.pupil)
        self.picture = TablePicture(self.scene)
        self._settle()

    def press(self, key):
        self.picture.press(key)
        self._settle()

    def enter(self, text):
        self.scene.enter(text)
        self._settle()
        return as_text(self.pupil.dialogue.message)

    def _settle(self):
        while self._requests:
            self.table.handle(self._requests.pop(0))
        while self.table.is_their_move:
            self.table.let_them_move()
        self.scene.follow(self.table.snapshot())

    @property
    def text(self):
        return "\n".join(map(as_text, self.picture.paint(60, 18)))


@pytest.mark.parametrize("game", LESSONS)
def test_someone_who_only_presses_enter_is_led_through_and_each_task_fits_the_smallest_box(game):
    learner, tasks = Learner(game), [s.task for s in LESSONS[game].steps if s.seat == YOU]
    for _ in range(2 * len(tasks)):
        if not learner.pupil.snapshot.done:
            box = " ".join(re.findall("║ (.*?) *║", learner.text))
            assert learner.pupil.dialogue.message or as_text(learner.scene.question().text) in box
            learner.press("enter")
    assert "WELL DONE" in learner.text


def test_a_slip_is_explained_and_a_step_can_be_undone():
    learner = Learner("basic")
    assert "A turn starts with a card" in learner.enter("x 2c")
    assert "legal, but not this step" in learner.enter("draw")
    assert "for a real table" in learner.enter("pause")
    learner.enter("take")
    learner.enter("down 7c 7d 7s")
    assert "STEP 3 OF" in learner.text
    learner.enter("undo")
    assert "STEP 2 OF" in learner.text


@needs_a_terminal
@pytest.mark.slow
def test_both_lessons_by_arrows_and_enter_alone(tmp_path):
    with Terminal("learn", "--pace", 0) as screen:
        for step in (
            s for game in ("basic", "contract") for s in LESSONS[game].steps if s.seat == YOU
        ):
            if step is LESSONS["contract"].steps[1]:
                screen.expect("WELL DONE")
                screen.press("enter")
            screen.expect(re.escape("".join(span.text for span in line(step.task))[:5]))
            verb, _, card = step.move.partition(" ")
            label = {"down": "(Go down|Lay)", "mayi": "May I!", "pass": "No"}.get(
                verb, verb.title()
            )
            shown = card.translate(str.maketrans("CDHS", "♣♦♥♠"))
            screen.pick(f"{label} ?{shown}")
            screen.press("enter")
            assert "not this step" not in screen.box
        screen.expect("WELL DONE.*lowest total")
        screen.press("right", "enter")
        assert screen.exit_code() == 0
    assert list((tmp_path / "home" / "games").iterdir()) == []


def test_it_can_be_left_at_any_time_also_in_plain():
    command = [*PROGRAM, "learn", "contract", "--pace", "0"]
    for typed in ("", "y\nquit\n"):
        result = subprocess.run(command, input=typed, text=True, capture_output=True, timeout=60)
        assert (result.returncode, result.stderr) == (0, "") and "STEP 1 OF" in result.stdout
