"""The full screen, on prompt-toolkit. It shows one scene at a time and passes it the keys."""

import asyncio
import errno
import os
import time
from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import Completion, get_common_complete_suffix
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import HSplit, Layout, VSplit, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import DynamicStyle, Style
from prompt_toolkit.utils import is_dumb_terminal

from p2p_rummy.console.cells import clip, first_to_fit, fitted, sized, spread, to_ascii, width, wrap
from p2p_rummy.console.front.shell import add_shell_keys, job_control
from p2p_rummy.console.front.terminal import Terminal
from p2p_rummy.console.picture import Picture
from p2p_rummy.console.sheets import set_out
from p2p_rummy.player.front import Manners, Scene
from p2p_rummy.player.questions.question import Kind
from p2p_rummy.store.home import Home
from p2p_rummy.words.lines import Line, Part, joined, line, styled
from p2p_rummy.words.messages import say
from p2p_rummy.words.viewer import Viewer

MIN_COLUMNS, MIN_ROWS = 60, 20
_GUARD_S = 0.35
_MENDING = (
    say("Mend it with ← and Backspace, or just type afresh. Esc clears it."),
    say("Mend it, or type afresh. Esc clears it."),
)
# Only the terminal's own colours and background are used, so that light and dark themes both work.
_STYLE = {
    "card-h": "ansired", "card-d": "ansired", "card-joker": "ansimagenta bold", "title": "bold",
    "chosen": "reverse", "picked": "bold underline", "new": "underline", "mark": "bold",
    "number": "bold", "urgent": "bold", "alert": "ansired bold", "refusal": "ansired bold",
    "code": "#000000 bg:#ffffff",
}  # fmt: skip  # no words
# No person has pressed these: they come from the terminal, or are meant for it.
_NOT_KEYS = {
    Keys.CPRResponse,
    Keys.Vt100MouseEvent,
    Keys.WindowsMouseEvent,
    Keys.SIGINT,
    Keys.ControlZ,
}
_TWO_COLOURS = Style.from_dict(_STYLE)
_FOUR_COLOURS = Style.from_dict(_STYLE | {"card-d": "ansibrightblue", "card-c": "ansigreen"})
MANNERS = Manners(
    Viewer(front="screen"),
    redraws=True,
    to_start=say("Press Enter to start, or change something first."),
    to_take_over=say("Press any key to take over."),
    to_make_the_move=lambda _: say("The right move is picked: press Enter."),
    first_steps=(
        say("The double-lined box always says what you can do."),
        say("← → choose, and Enter presses the button between > and <."),
    ),
    keys=(
        say("← → move along a row. ↑ ↓ go between your hand, the buttons and the melds."),
        say("Space picks a card, or puts it back. Enter presses the button between > and <."),
        say("Shift with ← → moves a card. PgUp and PgDn scroll what has happened."),
        say("Tab finishes a word. Ctrl-P, or ↑ once you have typed a letter, recalls a command."),
        say(
            "▲ is the cursor, and * marks a card that you have picked. "
            "_ is one that you still need."
        ),
    ),
)


def can_draw() -> bool:
    """Tell whether the full screen can be drawn here.

    It can't on a dumb terminal, nor in a Windows shell that has no console, such as Git Bash.
    """
    try:
        create_output()
    except Exception:  # The exact error of prompt-toolkit can be imported only on Windows.
        return False
    return not is_dumb_terminal()


def _prompt() -> Line:
    return line(" ", say("Type here"), " > ")


def _legend(picture: Picture, columns: int) -> Line:
    """Say what the keys do. If the window is narrow, leave out what will be missed least."""
    hints, others = picture.legend(), line(joined(picture.other_keys, "   "), " ")
    every = [hint.text for hint in hints]
    needed = [hint.text for hint in hints if not hint.is_obvious]
    for texts in every, needed:
        if width(left := line(" ", joined(texts, "   "))) + width(others) < columns:
            return spread(left, others, columns)
    return first_to_fit([line(" ", joined(needed, gap)) for gap in ("   ", "  ")], columns)


class Screen(Terminal):
    def __init__(self, home: Home, ascii_only: bool) -> None:
        super().__init__(home, ascii_only, MANNERS)
        self._question: object = None
        self._rung: object = None
        self._asked_at = self._typed_at = self._begun_at = 0.0
        self._page_top = 0
        self._refused = ""
        self._offered: list[str] = []  # by Tab
        self._buffer = Buffer(
            multiline=False, enable_history_search=True, on_text_changed=self._typed
        )
        prompt = Window(
            FormattedTextControl(lambda: self._fragments([_prompt()])),
            width=lambda: width(_prompt()),
        )
        entry = Window(
            BufferControl(self._buffer), style=lambda: "underline" if self._refused else ""
        )
        body = Window(FormattedTextControl(lambda: self._fragments(self._body())))
        footer = Window(FormattedTextControl(lambda: self._fragments([self._footer()])), height=1)
        self._keys = self._bindings()
        self._app: Application[None] = Application(
            Layout(HSplit([body, VSplit([prompt, entry], height=1), footer]), entry),
            style=DynamicStyle(
                lambda: _FOUR_COLOURS if self.settings.four_colours else _TWO_COLOURS
            ),
            key_bindings=self._keys,
            full_screen=True,
            mouse_support=Condition(lambda: self.settings.mouse),
            min_redraw_interval=0.03,
            terminal_size_polling_interval=None if os.name == "posix" else 0.5,
        )
        self._app.key_processor.before_key_press += self._note_key
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05

    async def take_input(self, flow: asyncio.Task[None]) -> None:
        def close(_: object) -> None:
            if self._app.is_running and not self._app.is_done:
                self._app.exit()

        try:
            with job_control(self._app, self._keys):
                await self._app.run_async(
                    lambda: flow.add_done_callback(close), set_exception_handler=False
                )
        except (EOFError, OSError) as error:
            if isinstance(error, OSError) and error.errno != errno.EIO:
                raise  # EOF and EIO only mean that the terminal has gone, as when it is closed.

    def _refresh(self, picture: Picture) -> None:
        scene, question = picture.scene, picture.scene.question()
        if (scene, question.id) != self._question:
            self._question, self._asked_at = (scene, question.id), time.monotonic()
        alarm = question.id if question.urgent else None
        # No bell rings for a question that follows from the person's own key.
        was_idle = time.monotonic() - self._typed_at > 1.0
        ringing = scene.dialogue.take_ring() or (alarm and alarm != self._rung and was_idle)
        if ringing and self.settings.bell:
            self._app.output.bell()
        self._rung = alarm
        self._app.invalidate()

    def _size(self) -> tuple[int, int]:
        size = self._app.output.get_size()
        return size.columns, size.rows - 2

    def _too_small(self) -> bool:
        columns, rows = self._size()
        return columns < MIN_COLUMNS or rows + 2 < MIN_ROWS

    def _body(self) -> list[Line]:
        columns, rows = self._size()
        if self._too_small():
            need = say(
                "This window is too small. Make it {columns}x{rows} or larger. "
                "Ctrl-C quits, and your game is saved.",
                columns=MIN_COLUMNS,
                rows=MIN_ROWS,
            )
            return wrap(need, max(columns, 8))
        if not (picture := self.picture):
            return []
        if not (texts := picture.scene.dialogue.page):
            self._page_top = 0
            return picture.paint(columns, rows)
        page = [line(" ", row) for row in set_out(texts, columns - 2)]
        # A page never hides a question that has a countdown.
        asked = picture.scene.question()
        urgent = line(styled(line(asked.title, " ", asked.ticking, ". "), "alert"), asked.text)
        below = [] if asked.seconds is None else wrap(urgent, columns)
        rows -= len(below)
        self._page_top = max(0, min(self._page_top, len(page) - rows + 1))
        more = line(" ", say("↓ More"), " ") if self._page_top + rows - 1 < len(page) else ""
        rule = spread("", line(more, "──"), columns, "─")
        return [*fitted(page[self._page_top :], rows - 1), rule, *below]

    def _footer(self) -> Line:
        if not (picture := self.picture) or self._too_small():
            return []
        scene, columns = picture.scene, self._size()[0]
        if self._offered:
            return clip(" " + "  ".join(self._offered), columns)
        if self._refused:
            return line(" ", first_to_fit(_MENDING, columns - 1))
        if scene.dialogue.page:
            asked = scene.question()
            is_awaited = asked.urgent and asked.kind is not Kind.END
            waiting = line(say("The table is waiting for you"), " ") if is_awaited else []
            keys = line(" ", say("↑↓ Scroll"), "   ", close := say("Enter Close"))
            left = first_to_fit([keys, line(" ", close)], columns - width(waiting) - 1)
            return spread(left, styled(waiting, "title"), columns)
        if scene.takes_any_key:
            return clip(line(" ", say("Any key takes over")), columns)
        return _legend(picture, columns)

    def _note_key(self, _: object) -> None:
        if self.scene:
            self.scene.on_key()

    def _fragments(self, rows: list[Line]) -> StyleAndTextTuples:
        """Turn rows into prompt-toolkit's (style, text) tuples.

        Its markup is never used, since that would act on what people type.
        """
        fragments: StyleAndTextTuples = []
        for row in rows:
            for text, style, click, *_ in sized(row):
                classes = " ".join(f"class:{name}" for name in style.split())
                shown = to_ascii(text) if self.ascii_only else text
                fragments.append(
                    (classes, shown, self._on_click(click)) if click else (classes, shown)
                )
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _on_click(self, key: str) -> Callable[[MouseEvent], object]:
        def handle(event: MouseEvent) -> object:
            if event.event_type is not MouseEventType.MOUSE_UP:
                return NotImplemented
            if key.startswith("card") or not self._is_hasty():
                self._press(key)
            return None

        return handle

    def _is_hasty(self) -> bool:
        """Tell whether the question is so new that a key must have been meant for the last one."""
        return time.monotonic() - self._asked_at < _GUARD_S

    def _press(self, key: str) -> None:
        if not (picture := self.picture):
            return
        scene, self._typed_at = picture.scene, time.monotonic()
        scroll = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "space": 10}
        if self._too_small():
            if key == "interrupt":
                scene.quit()
        elif not scene.dialogue.page:
            picture.press(key)
            self._buffer.insert_text(scene.dialogue.draft, fire_event=False)
            scene.dialogue.draft = ""
        elif key in scroll:
            self._page_top += scroll[key]
        else:
            scene.dialogue.close_page()
        self.changed()

    def _typed(self, buffer: Buffer) -> None:
        refused, self._refused = self._refused, ""
        self._offered, self._typed_at = [], time.monotonic()
        # A refused line stays to be mended, but someone who types on at its end has given up on it.
        if refused and buffer.text.startswith(refused) and buffer.text[len(refused) :].strip():
            buffer.document = Document(buffer.text[len(refused) :])
        if len(buffer.text) <= 1:
            self._begun_at = self._typed_at

    def _enter(self) -> None:
        scene, text = self.scene, self._buffer.text
        if not scene:
            return
        if not text.strip():
            if scene.dialogue.page or not self._is_hasty():
                self._press("enter")
            return
        if self._too_small() and text.strip().lower() == "quit":
            scene.quit()
        elif not (
            self._is_hasty() and scene.answers_a_question(text) and self._begun_at < self._asked_at
        ):
            scene.dialogue.close_page()
            self._submit(scene, text)

    def _submit(self, scene: Scene, text: str) -> None:
        if scene.enter(text):
            self._buffer.reset(append_to_history=True)
            self._refused = scene.dialogue.draft = ""
        else:
            self._buffer.cursor_position = len(text)
            self._refused = self._buffer.text
        self.changed()

    def _escape(self) -> None:
        if self._buffer.text:
            self._buffer.set_document(Document())
        else:
            self._press("escape")

    def _tell(self, text: Part) -> None:
        if self.scene:
            self.scene.dialogue.tell(text)

    def _complete(self) -> None:
        text = self._buffer.document.text_before_cursor
        word = text.replace(";", " ").replace(",", " ").rpartition(" ")[2]
        words = self.scene.completions(text) if self.scene else []
        fitting = list(dict.fromkeys(w for w in words if w.lower().startswith(word.lower())))
        if fitting:
            self._buffer.delete_before_cursor(len(word))
            shared = get_common_complete_suffix(Document(), list(map(Completion, fitting)))
            self._buffer.insert_text(shared if len(fitting) > 1 else f"{shared} ")
            self._offered = fitting if len(fitting) > 1 else []

    def _bindings(self) -> KeyBindings:
        """Bind the game's keys. Editing and recalling a line are left to prompt-toolkit's own."""
        keys, buffer = KeyBindings(), self._buffer
        empty = Condition(lambda: not buffer.text)

        def on(key: str, act: Callable[[], object], when: Filter | bool = True) -> None:
            def handle(_: KeyPressEvent) -> None:
                act()

            keys.add(key, filter=when, eager=True)(handle)

        def press(key: str) -> Callable[[], None]:
            return lambda: self._press(key)

        for key in ("left", "right", "up", "down", "s-left", "s-right", "space"):
            on(key, press(key), empty)
        for key in ("pageup", "pagedown"):
            on(key, press(key))
        for key in ("c-c", "<sigint>"):
            on(key, press("interrupt"))
        on("c-d", press("interrupt"), empty)
        takes_text = Condition(lambda: self.picture is not None and self.picture.takes_text)
        on("?", lambda: self._submit(self.scene, "?") if self.scene else None, empty & ~takes_text)
        on("enter", self._enter)
        on("tab", self._complete)

        add_shell_keys(keys, self._escape, self._tell)

        # Of the bindings that match, the last wins. An eager Any would take mouse reports too.
        waking = Condition(lambda: self.scene is not None and self.scene.takes_any_key)
        for any_key in (*(key for key in Keys if key not in _NOT_KEYS), " ", "?"):
            keys.add(any_key, filter=waking, eager=any_key != Keys.Any)(
                lambda _: self._press("any")
            )
        return keys
