"""News of the guests, which reaches the lender on whatever scene they are looking at."""

import time
from collections import deque

from p2p_rummy.player.evening.chooser import Chooser
from p2p_rummy.player.front import Scene
from p2p_rummy.text import clean
from p2p_rummy.words.dates import Dated
from p2p_rummy.words.lines import Line, Part, as_text, line, styled
from p2p_rummy.words.messages import say_as, sentences

_KEPT = 20
_TIME = say_as("date pattern", "HH:mm")
_AGAIN_AFTER_S = 30.0  # A guest who keeps trying must not keep the lender's screen busy.


class News:
    """It is added to in a guest's task, so it is put into words only when it is shown."""

    def __init__(self) -> None:
        self.latest: deque[tuple[float, Part]] = deque(maxlen=_KEPT)
        self._untold: deque[Part] = deque(maxlen=_KEPT)

    @property
    def page(self) -> list[Line]:
        return [
            line(styled(line(Dated(at, _TIME), " "), "title"), clean(as_text(text)))
            for at, text in reversed(self.latest)
        ]

    def add(self, text: Part) -> None:
        now = time.time()
        if not any(text == told and now - at < _AGAIN_AFTER_S for at, told in self.latest):
            self.latest.append((now, text))
            self._untold.append(text)

    def show_on(self, scene: Scene | None) -> bool:
        """Put what is new on the scene, unless that is about to go. Tell whether any was put."""
        if not self._untold or not scene or (isinstance(scene, Chooser) and scene.is_answered):
            return False
        from p2p_rummy.player.table import TableScene  # The first menu does not need it.

        text = clean(as_text(sentences(*self._untold)))
        self._untold.clear()
        if isinstance(scene, TableScene):
            scene.player.story.add(styled(text, "alert"))
        # A terminal has the story in view, and a message there would hide the table's question.
        if not isinstance(scene, TableScene) or not scene.player.manners.is_typed_at:
            scene.dialogue.tell(text)
        scene.dialogue.ring()
        return True
