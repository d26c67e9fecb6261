"""The --plain front, which prints lines and reads lines, for screen readers and pipes.

Nothing can be redrawn, so only news is printed. The question is printed when the picture's `gist`
changes, and what was said the last time is then mostly left out. An empty line repeats it in full.

A thread reads the input into a queue. At a terminal, each line is carried out at once. Input from
anywhere else is a *script*, whose lines are of two kinds:

- A *live* line arrives on its own, after the scene has asked something. It is taken as an answer to
  what has been printed, and is carried out at once.
- Any other line was *sent ahead*. It waits until the scene's `can_take` accepts it, so that a move
  is not refused merely for coming before its turn.

The end of the input waits in the same queue, and as a rule it then quits the scene.
"""

import asyncio
import io
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from contextvars import copy_context
from weakref import WeakKeyDictionary

from p2p_rummy.console.cells import sized, to_ascii
from p2p_rummy.console.front.terminal import Terminal
from p2p_rummy.console.picture import Picture
from p2p_rummy.console.sheets import read_out
from p2p_rummy.player.cards.spoken import as_words
from p2p_rummy.player.dialogue import MAX_TYPED_CHARS
from p2p_rummy.player.front import Manners, Scene
from p2p_rummy.player.questions.question import Kind, Question
from p2p_rummy.store.home import Home
from p2p_rummy.words.lines import Line, Part, as_text, line
from p2p_rummy.words.messages import say
from p2p_rummy.words.viewer import Viewer

_READ_AHEAD = 64
_BURST_S = 0.05  # Lines that come closer together than this were sent ahead.
_WARNINGS_S = 10, 3
_LAST_WORDS_S = 3.0  # The end of input waits this long for the outcome of the last line.
_QUESTION_MARKS = "?", "？", "؟"
MANNERS = Manners(
    Viewer(front="plain"),
    redraws=False,
    to_start=say("Type 1 to start, or change something first."),
    to_take_over=say("Press Enter to take over."),
    to_make_the_move=lambda move: say("Type: {move}", move=move),
    to_change_a_row=say(
        "Type a row's number for its next answer, or the number and an answer. "
        "'help 2' lists row 2's."
    ),
)


def _headed(question: Question) -> Part:
    if as_text(question.title).endswith(_QUESTION_MARKS):
        return line(question.title, " ", question.text)
    return say("{heading}: {question}", heading=question.title, question=question.text)


class Plain(Terminal):
    def __init__(self, home: Home, ascii_only: bool) -> None:
        super().__init__(home, ascii_only, MANNERS)
        # Each line is queued with whether it is live. None stands for the end of input.
        self._typed: deque[tuple[str | None, bool]] = deque()
        self._read_at = self._taken_at = time.monotonic()
        self._has_asked = False
        self._room = threading.Semaphore(_READ_AHEAD)
        # How many events of each scene have been printed, since a scene may be shown again.
        self._told: WeakKeyDictionary[Scene, int] = WeakKeyDictionary()
        self._shown: object = None
        self._described: list[Line] = []
        self._offered: tuple[object, list[Line]] | None = None
        self._counted: object = None

    async def take_input(self, flow: asyncio.Task[None]) -> None:
        loop = asyncio.get_running_loop()
        # The thread hands its context, and so the viewer, to each callback that it schedules.
        threading.Thread(target=copy_context().run, args=[self._read, loop], daemon=True).start()
        await asyncio.wait([flow])

    def show(self, scene: Scene) -> None:
        self._shown, self._has_asked = None, False
        self._described, self._offered = [], None
        super().show(scene)

    def _refresh(self, picture: Picture) -> None:
        scene = picture.scene
        self._print_news(picture)
        while self._typed and self._is_due(scene, *self._typed[0]):
            text, _ = self._typed[0]
            if text is None:
                scene.end_of_input()
                self._print_news(picture)
                return
            self._typed.popleft()
            self._taken_at = time.monotonic()
            self._room.release()
            scene.on_key()
            waking = scene.takes_any_key
            if waking and (not self.manners.scripted or not text.strip()):
                scene.enter("here")
            elif text.strip() or picture.bare_enter:
                scene.enter(text if text.strip() else picture.bare_enter)
            self._print_news(picture, again=not text.strip() and not waking)

    def _is_due(self, scene: Scene, text: str | None, live: bool) -> bool:
        """Tell whether to carry out a queued line now.

        A live line answers what is on screen now, but one that was sent ahead waits for its
        question.
        """
        if text is None and not scene.outlasts_input():
            live = time.monotonic() - self._taken_at > _LAST_WORDS_S
        return not self.manners.scripted or live or scene.can_take(text or "")

    def _print_news(self, picture: Picture, again: bool = False) -> None:
        scene = picture.scene
        dialogue, question = scene.dialogue, scene.question()
        news = scene.events[self._told.get(scene, 0) :]
        lines = [*news, *read_out(dialogue.page), *filter(None, [dialogue.message])]
        self._told[scene], ringing = len(scene.events), dialogue.take_ring()
        dialogue.close_page()
        dialogue.clear_message()
        if (shown := picture.gist()) != self._shown or (again and not picture.bare_enter):
            self._shown = shown
            lines += self._asking(picture, question, again) if shown or again else []
            ringing |= question.urgent
            # A watcher is never asked anything, so being shown the table counts as being asked.
            self._has_asked |= question.urgent or question.kind in (Kind.AWAY, Kind.OUTSIDE)
        lines += self._countdown(question)
        spoken = as_words if self.settings.words else as_text
        text = "".join(f"{spoken(sized(row)).rstrip()}\n" for row in lines)
        if ringing and self.settings.bell and sys.stdout.isatty():
            text += "\a"
        print(to_ascii(text) if self.ascii_only else text, end="", flush=True)

    def _asking(self, picture: Picture, question: Question, in_full: bool) -> list[Line]:
        """Return the lines that ask the question, with its description and its choices.

        Unless `in_full` is set, those that have not changed since the last time are left out.
        """
        about, known = picture.describe(), self._described
        self._described = about or known
        old = [*known, *picture.reminders()] if known else []
        about = [row for row in about if in_full or row not in old]
        choices = [
            line(f"  {choice.command}: ", choice.label) for choice in picture.typed_choices()
        ]
        asking = [line(_headed(question)), *choices]
        offered, self._offered = self._offered, (question.id, asking)
        if offered and offered[0] == question.id and not in_full:
            # At the table the heading is what tells a listener to move, so it is said again.
            kept = asking[:1] if question.kind is not Kind.MENU else []
            asking = [row for row in asking if row in kept or row not in offered[1]]
        return [*about, *asking]

    def _countdown(self, question: Question) -> list[Line]:
        """Return a line about the clock when it starts, and again as it nears its end."""
        seconds, counted = question.seconds, self._counted
        self._counted = None if seconds is None else sum(seconds <= at for at in _WARNINGS_S)
        is_news = self._counted is not None and self._counted != counted
        return [line(say("The clock: {time}.", time=question.ticking))] if is_news else []

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        """Read standard input, on a thread of its own, and pass each line to the event loop.

        The stream is unbuffered, since a thread that waits in a buffered one holds a lock that
        Python needs in order to exit.
        """
        with suppress(RuntimeError):  # once the loop has closed
            with suppress(OSError, TypeError):  # An empty non-blocking stream raises TypeError.
                # Only `open` gives a Windows console the reader that knows Unicode.
                raw = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
                lines = io.TextIOWrapper(raw, sys.stdin.encoding, sys.stdin.errors, newline="\n")
                while self._room.acquire() and (text := lines.readline(4 * MAX_TYPED_CHARS)):
                    loop.call_soon_threadsafe(self._take, text.strip("\ufeff\r\n"))
            loop.call_soon_threadsafe(self._take, None)

    def _check_for_the_end(self) -> None:
        self.changed()
        asyncio.get_running_loop().call_later(1.0, self._check_for_the_end)

    def _take(self, text: str | None) -> None:
        now = time.monotonic()
        alone = not self._typed and now - self._read_at > _BURST_S
        self._typed.append((text, text is not None and alone and self._has_asked))
        self._read_at = now
        if text is None:
            self._check_for_the_end()
        self.changed()
