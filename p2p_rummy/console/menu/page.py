"""A page of a form: rows that step through their answers, among rows that lead somewhere."""

from collections.abc import Callable, Sequence

from p2p_rummy.console.front.front import Front
from p2p_rummy.console.menu.chooser import Chooser
from p2p_rummy.player.lines import line, pad, width
from p2p_rummy.player.questions.question import Choice
from p2p_rummy.rules.keys.form import Setting

Row = Setting | Choice
_BY_NUMBER = (
    " Type a row's number for its next answer, or the number and an answer. 'help 2' lists row 2's."
)


class Page:
    """It can be asked again and again, and keeps its cursor."""

    def __init__(
        self,
        title: str,
        text: str,
        rows: Callable[[], Sequence[Row]],
        notes: Callable[[], Sequence[str]],
    ) -> None:
        self._title, self._text, self._make_rows, self._make_notes = title, text, rows, notes
        self._chosen = ""
        self._refresh()

    async def ask(self, front: Front) -> str:
        """The command of the row that was chosen, of those that are no setting."""
        self._refresh()
        how = "" if front.full_screen else _BY_NUMBER
        self._chooser = Chooser(
            self._title,
            self._text + how,
            lambda: self._choices,
            adjust=self._adjust,
            answer=self._answer,
            notes=self._shown_notes,
            chosen=self._chosen,
        )
        self._chosen = await self._chooser.ask(front)
        return self._chosen

    def _refresh(self) -> None:
        rows, self._notes = self._make_rows(), self._make_notes()
        self._settings = {f"set {row.key}": row for row in rows if isinstance(row, Setting)}
        cells = max((width(row.asks) for row in self._settings.values()), default=0) + 1
        self._choices = [
            Choice(line(pad(row.asks, max(cells, 16)), row.shown), f"set {row.key}")
            if isinstance(row, Setting)
            else row
            for row in rows
        ]

    def _adjust(self, command: str, step: int) -> bool:
        if setting := self._settings.get(command):
            setting.step(step)
            self._refresh()
        return setting is not None

    def _answer(self, command: str, words: str) -> str:
        if not (setting := self._settings.get(command)):
            return "Type that row's number alone."
        offers = {text.lower(): value for value, text in setting.offers.items()}
        fitting = [words] if words in offers else [text for text in offers if words in text]
        if not words or len(fitting) != 1:
            return f"{setting.asks.rstrip('?')}: {'; '.join(setting.offers.values())}."
        setting.change(offers[fitting[0]])
        self._refresh()
        return ""

    def _shown_notes(self) -> list[str]:
        setting = self._settings.get(self._chooser.chosen)
        return [*filter(None, [setting.says if setting else ""]), *self._notes]
