"""What the full screen and --plain both show: a scene, which always has one question."""

import asyncio
import errno
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Hashable, Sequence
from typing import Any, NamedTuple

from p2p_rummy.console.cells import Line, as_text, with_cards
from p2p_rummy.store.home import Home, Settings


class Choice(NamedTuple):
    """A button. Pressing it is the same as typing its command."""

    label: Line
    command: str


def choice(label: str, command: str) -> Choice:
    return Choice(with_cards(label), command)


class Question(NamedTuple):
    id: Hashable  # stays the same while an answer would mean the same
    title: str
    text: Line
    choices: Sequence[Choice] = ()
    urgent: bool = False  # the table waits for this person
    ticking: str = ""  # a countdown or a progress bar, which a screen reader is spared


class Scene(ABC):
    other_keys = ""  # for the right of the bottom line
    takes_bare_enter = False  # in --plain, where an empty line otherwise repeats the question

    def __init__(self) -> None:
        self.events: list[Line] = []
        self.message: Line = []  # the answer to what was last typed
        self.page: list[Line] = []  # a text that covers the scene
        self.rings = 0  # how often the bell has been asked for
        self.changed: Callable[[], None] = lambda: None

    @abstractmethod
    def question(self) -> Question: ...

    @abstractmethod
    def enter(self, text: str) -> bool:
        """Act on a typed line. If it is refused, the person gets to keep what they typed."""

    @abstractmethod
    def press(self, key: str) -> None:
        """An arrow, "space", "enter", "escape", "interrupt", or the `click` of a span."""

    @abstractmethod
    def paint(self, columns: int, rows: int) -> list[Line]: ...

    @abstractmethod
    def keys(self) -> str:
        """A line on what the keys do now."""

    @abstractmethod
    def quit(self) -> None:
        """End now, with nothing lost."""

    def describe(self) -> list[Line]:
        """What --plain prints before the question."""
        return []

    def typed_choices(self) -> Sequence[Choice]:
        """What --plain prints after it."""
        return self.question().choices

    def gist(self) -> object:
        """--plain asks again whenever this changes. While it is None, it asks nothing."""
        question = self.question()
        return question.id, as_text(question.text), [as_text(c.label) for c in question.choices]

    def completions(self, text: str) -> list[str]:
        """The words that could finish the last one of `text`."""
        return []

    def can_take(self, text: str) -> bool:
        """Whether a line that was piped in ahead of time should be read now."""
        return True

    def outlasts_input(self) -> bool:
        """Whether there is any point in going on once nothing more can be typed."""
        return True

    def end_of_input(self) -> None:
        self.quit()


class Front(ABC):
    """The full screen, or plain lines."""

    full_screen: bool

    def __init__(self, home: Home, ascii_only: bool) -> None:
        self._home = home
        self.settings = home.settings()
        self.scene: Scene | None = None
        self.interactive = sys.stdin.isatty()
        encoding = getattr(sys.stdout, "encoding", None) or "ascii"
        self._ascii_flag = ascii_only or not encoding.lower().startswith("utf")

    @property
    def ascii_only(self) -> bool:
        return self._ascii_flag or self.settings.ascii

    async def run(self, flow: Coroutine[Any, Any, None]) -> None:
        """Whatever ends the flow, the terminal is restored before that is reported."""
        task = asyncio.create_task(flow)
        failures: list[BaseException] = []

        def fail(_: object, context: dict[str, Any]) -> None:
            # A listener that is out of files for a moment reports itself here, and recovers.
            if (error := context.get("exception")) and "socket" not in context:
                failures.append(error)
                task.cancel()

        asyncio.get_running_loop().set_exception_handler(fail)
        try:
            await self.take_input(task)
        finally:
            task.cancel()
            await asyncio.wait([task])
        for failure in failures:
            if getattr(failure, "errno", None) != errno.EIO:  # of a terminal that has gone
                raise failure
        if not task.cancelled():
            task.result()

    @abstractmethod
    async def take_input(self, flow: asyncio.Task[None]) -> None:
        """For as long as the flow lasts."""

    @abstractmethod
    def changed(self) -> None:
        """The scene has something new to show."""

    def show(self, scene: Scene) -> None:
        self.scene, scene.changed = scene, self.changed
        self.changed()

    def change_settings(self, settings: Settings) -> None:
        self.settings = settings
        self._home.save_settings(settings)
