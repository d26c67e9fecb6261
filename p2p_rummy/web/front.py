"""One person's front in the browser. It goes on whether or not a page is open.

A page never plays twice, or in a position that its person has not seen. Each frame names its
*state*, a line must name the state that it answers, and a line that is taken ends that state.
"""

import secrets
from collections.abc import Callable, Hashable

from p2p_rummy.player.evening.chooser import Chooser
from p2p_rummy.player.front import Manners, Scene
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.player.table import TableScene
from p2p_rummy.rules.cards import spell
from p2p_rummy.web import messages
from p2p_rummy.web.frames.scene import scene_frame
from p2p_rummy.web.frames.shapes import PageFrame
from p2p_rummy.words.messages import say
from p2p_rummy.words.viewer import Viewer, viewer, viewing

MANNERS = Manners(
    Viewer(front="page"),
    redraws=True,
    to_start=say("Press the first button to start, or change something first."),
    to_take_over="",
    to_make_the_move=lambda _: say("The right move is picked: press the bright button."),
    first_steps=(say("The box at the bottom always says what you can do."),),
    keys=(
        say(
            "Tap a card to pick it, and again to put it back. Then tap a button, or what lights up."
        ),
        say("Drag a card to where it goes, or along your hand to move it."),
        say("With a keyboard, Tab and the arrows move about, and Space or Enter taps."),
        say("To chat or to type a command, open Talk."),
    ),
    stays_open=True,
)


def usual_viewer() -> Viewer:
    """Return the viewer of a new page, which has the language of whoever serves it."""
    return MANNERS.viewer._replace(language=viewer().language)


class PageFront:
    def __init__(self, preferences: Preferences) -> None:
        self.manners, self.preferences = MANNERS._replace(viewer=usual_viewer()), preferences
        self.scene: Scene | None = None
        self.listeners: set[Callable[[], None]] = set()  # called at every change
        self._is_looking = True
        self._state, self._meaning = "", object()
        self._rings, self._rung = 0, object()
        self._story_id, self._lacks_before = "", 0

    def show(self, scene: Scene) -> None:
        self.scene, self._story_id, self._lacks_before = scene, secrets.token_hex(6), 0
        if not self._is_looking:
            scene.set_looking(False)
        self.changed()

    def changed(self) -> None:
        for listener in list(self.listeners):
            listener()

    def set_looking(self, is_looking: bool) -> None:
        if is_looking != self._is_looking:
            self._is_looking = is_looking
            if self.scene:
                with viewing(self.manners.viewer):
                    self.scene.set_looking(is_looking)
                    self.scene.on_key()

    def frame(self) -> PageFrame | None:
        with viewing(self.manners.viewer):
            return self._frame_of(self.scene) if self.scene else None

    def hear(self, message: messages.PageMessage) -> None:
        """Act on a message. One that was meant for another state or hand changes nothing."""
        with viewing(self.manners.viewer):
            self._act_on(message)

    def _frame_of(self, scene: Scene) -> PageFrame:
        question, settings = scene.question(), self.preferences.settings
        alarm = question.id if question.urgent else None
        self._rings += scene.dialogue.take_ring() or alarm not in (None, self._rung)
        self._rung, state = alarm, self._state_of(scene)
        return scene_frame(scene, state, self._rings, settings, self._story_id, self._lacks_before)

    def _act_on(self, message: messages.PageMessage) -> None:
        if scene := self.scene:
            scene.on_key()
        match message, scene:
            case messages.Enter(state, line), Scene() if state == self._state_of(scene):
                self._meaning = object()
                scene.dialogue.close_page()
                scene.enter(line)
            case messages.Pick(cards, places), TableScene(player=player):
                if cards == spell(player.hand.cards):
                    player.hand.pick_only(places)
                    player.dialogue.clear_message()
            case messages.Speak(text), TableScene():
                scene.enter(f"say {text}")  # no words
            case messages.Recall(before), _:
                self._lacks_before = before
            case messages.Dismiss(), Scene(dialogue=dialogue):
                dialogue.close_page()
                dialogue.clear_message()

    def _state_of(self, scene: Scene) -> str:
        """Return a name that stays the same for as long as a line would mean the same."""
        meaning: list[Hashable] = [scene, scene.question().id]
        if isinstance(scene, Chooser):
            meaning += [row.key for row in scene.rows()]
        elif isinstance(scene, TableScene):
            meaning += sorted(scene.player.hand.cards)
        if meaning != self._meaning:
            self._state, self._meaning = secrets.token_hex(6), meaning
        return self._state
