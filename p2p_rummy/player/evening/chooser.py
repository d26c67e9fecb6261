"""A list to choose from, or a line to type: the scenes on the way to a table."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from p2p_rummy.errors import RummyError
from p2p_rummy.player.dialogue import Dialogue
from p2p_rummy.player.front import Front, Scene
from p2p_rummy.player.preferences import Preferences
from p2p_rummy.player.questions.question import Choice, Kind, Question
from p2p_rummy.text import as_keys, clean, folded, is_latin
from p2p_rummy.words.lines import Line, Part, as_text, column, in_english, line, styled
from p2p_rummy.words.messages import Message, say, say_as, sentences

T = TypeVar("T")
BACK = "back"
# Where any word could be a name, this line goes back. No name may hold it.
ESCAPE = "\x1b"
_LAYOUT = say("Commands are in Latin letters, so check your keyboard's layout.")
# Translators: "quit" is typed, and stays in English.
_HOW_TO_CHOOSE = say("Type the number of a row, or quit.")


class Quitting(Exception):
    """The person wants to leave the program."""


class Row(NamedTuple):
    key: str  # Choosing the row gives this answer.
    name: Part
    about: Part | None = ""  # With None, the name takes up the whole row.
    style: str = "title"
    cells: int = 27  # The name's column is this wide.

    @property
    def name_cells(self) -> int:
        """The program's own labels are never cut, since a translation may need more room."""
        is_own = isinstance(self.name, Message) and not self.name.values
        return max(self.cells - 1, len(as_text(self.name)) if is_own else 0)

    @property
    def label(self) -> Line:
        if self.about is None:
            return line(self.name)
        return line(styled(column(self.name, self.name_cells), self.style), " ", self.about)


BACK_ROW = Row(BACK, say("Back"))


class Download(NamedTuple):
    name: str
    text: str


class Chooser(Scene):
    """A scene in which the person chooses a row.

    `rows` is called whenever the list is drawn, so the list may grow while it is on show. The same
    chooser can be asked many times, and keeps its cursor in between.
    """

    kind = "list"
    typed = False  # If true, a line is typed, and no word is a command.
    back_line = BACK
    has_settings = False  # If true, some rows are settings that step through their answers.

    def __init__(
        self,
        title: Part,
        text: Part,
        rows: Callable[[], Sequence[Row]] = tuple,
        notes: Callable[[], Sequence[Part]] = tuple,
    ) -> None:
        super().__init__(Dialogue())
        self.title, self.text, self.rows, self.notes = title, text, rows, notes
        self.can_go_back = True  # The answer "back" leads somewhere.
        self.chosen = ""  # The key of the row under the cursor, or "" for the first row.
        # The rows of a QR code to be shown with the list, with 1 for a dark square.
        self.code: Callable[[], Sequence[Sequence[int]]] = tuple
        self.download: Download | None = None  # Only the page can hand over a file.
        self._preferences: Preferences | None = None
        self._first: list[str] = []
        self._answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    async def ask(self, front: Front) -> str:
        """Return the key of the chosen row, or BACK. Raise Quitting on a quit."""
        if self.is_answered:
            self._answer = asyncio.get_running_loop().create_future()
        self._preferences = front.preferences
        front.show(self)
        if (answer := await self._answer) is None:
            raise Quitting
        return answer

    async def ask_during(self, front: Front, work: Awaitable[T]) -> tuple[str, T | None]:
        """Ask while the work is being done, and stop at whichever finishes first.

        Return (answer, None) if the person answers first, or else ("", the result of the work).
        """
        working, asking = asyncio.ensure_future(work), asyncio.ensure_future(self.ask(front))
        try:
            either: list[asyncio.Future[Any]] = [working, asking]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            return (asking.result(), None) if asking.done() else ("", working.result())
        finally:
            working.cancel()
            asking.cancel()

    @property
    def is_answered(self) -> bool:
        return self._answer.done()

    @property
    def is_engrossing(self) -> bool:
        return self.typed

    @property
    def cursor(self) -> int:
        return next((at for at, row in enumerate(self.rows()) if row.key == self.chosen), 0)

    def question(self) -> Question:
        numbered = [Choice(row.label, str(n)) for n, row in enumerate(self.rows(), 1)]
        if not self.chosen:
            # A row that arrives under the cursor by itself makes this a new question.
            self._first = [row.key for row in self.rows()[:1]]
        key = (in_english(self.title), *self._first)
        return Question(Kind.MENU, key, self.title, line(self.text), numbered)

    def enter(self, text: str) -> bool:
        word, rows = as_keys(text).strip().lower(), self.rows()
        keys = {row.key: row.key for row in rows} | {BACK: BACK}
        keys |= {str(number): row.key for number, row in enumerate(rows, 1)}
        if word in ("quit", "exit"):
            self.quit()
        elif word in keys:
            self.choose(keys[word])
        elif word.startswith("set ") and self._preferences:
            try:
                self.dialogue.tell(self._preferences.switch(word.removeprefix("set ")))
            except RummyError as error:
                self.dialogue.refuse(error.fact)
                return False
        elif word in ("help", "?"):
            self.dialogue.refuse(_HOW_TO_CHOOSE)
        else:
            unknown = say("'{typed}' isn't one of these.", typed=clean(text, 30))
            advice = "" if is_latin(word) else _LAYOUT
            self.dialogue.refuse(sentences(unknown, advice, _HOW_TO_CHOOSE))
            return False
        return True

    def choose(self, key: str) -> None:
        self.chosen = key
        self._settle(key)

    def can_take(self, text: str) -> bool:
        return not self.is_answered and (self.typed or bool(self.rows()) or text == "quit")

    def end_of_input(self) -> None:
        if self.typed or self.rows():
            self.quit()

    def quit(self) -> None:
        self._settle(None)

    def _settle(self, answer: str | None) -> None:
        if not self.is_answered:
            self.dialogue.clear_message()
            self._answer.set_result(answer)


class Prompt(Chooser):
    """A scene in which a line is typed. Even "back" and "exit" are only text here."""

    typed, back_line = True, ESCAPE
    _is_scripted = False

    async def read(self, front: Front) -> str | None:
        """Return the line, or None if the person goes back. Raise Quitting on a quit."""
        self._is_scripted = front.manners.scripted
        return None if (text := await self.ask(front)) == ESCAPE else text

    def enter(self, text: str) -> bool:
        # A script can't see what it is asked, and its last line must not become someone's name.
        if self._is_scripted and text == "quit":
            self.quit()
        elif text != ESCAPE or self.can_go_back:
            self._settle(text)
        return True


async def confirm(front: Front, deed: Part, text: Part) -> bool:
    """Ask before a deed that can't be undone. The cursor starts on the answer that is safe."""
    rows = [BACK_ROW, Row("yes", deed, None)]
    # Translators: {deed} is the label of a button, such as "Delete this game".
    return await Chooser(say("{deed}?", deed=deed), text, rows.copy).ask(front) == "yes"


def told_apart(names: Iterable[Part]) -> list[str]:
    """Add a number to each name that an earlier one has taken."""
    taken: dict[str, str] = {}
    for name in map(as_text, names):
        numbered = (f"{name} ({n})" for n in itertools.count(2))
        free = next(n for n in itertools.chain([name], numbered) if folded(n) not in taken)
        taken[folded(free)] = free
    return list(taken.values())


def with_lasting_numbers(
    front: Front, rows: Callable[[], Sequence[Row]]
) -> Callable[[], Sequence[Row]]:
    """Wrap `rows` so that each row keeps its number on a front that can't redraw a list.

    New rows go last, and a row that goes leaves a gap. The person may be about to type a number
    that they have just heard.
    """
    seen: dict[str, None] = {}

    def numbered() -> list[Row]:
        now = {row.key: row for row in rows()}
        seen.update(dict.fromkeys(now))
        return [
            now.get(key, Row(key, say_as("a row that has left its list", "(gone)"), None))
            for key in seen
        ]

    return rows if front.manners.redraws else numbered
