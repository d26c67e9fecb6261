"""A page of a form: rows that step through their answers, among rows that lead somewhere."""

from collections.abc import Callable, Sequence

from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.front import Front
from p2p_rummy.rules.keys.form import Setting
from p2p_rummy.text import as_keys, unaccented

_STEPS = {"<": -1, ">": 1}


class FormPage(Chooser):
    """A list in which some rows are settings.

    Typing a setting's number alone steps it to its next answer. The number may also be followed by
    an answer, or by < or > to step backwards or forwards. On a front that redraws, choosing a
    setting that has a line about each answer opens a list of them.
    """

    has_settings = True

    def __init__(
        self,
        front: Front,
        title: str,
        text: str,
        rows: Callable[[], Sequence[Setting | Row]],
        notes: Callable[[], Sequence[str]],
    ) -> None:
        how = front.manners.to_change_a_row
        super().__init__(title, text + how, lambda: self._rows, self._with_the_chosen_rows_sentence)
        self._make_rows, self._make_notes, self._redraws = rows, notes, front.manners.redraws

    async def ask(self, front: Front) -> str:
        while True:
            self._refresh()
            answer = await super().ask(front)
            if answer not in self._settings:
                return answer
            await _choose_from_a_list(front, self._settings[answer])

    def setting_in(self, row: Row) -> Setting | None:
        return self._settings.get(row.key)

    def enter(self, text: str) -> bool:
        text = as_keys(text)
        number, _, words = text.strip().lower().removeprefix("help ").partition(" ")
        keys = {str(n): row.key for n, row in enumerate(self._rows, 1)}
        if number not in keys or text.strip() == number:
            return super().enter(text)
        setting = self._settings.get(keys[number])
        if words in _STEPS:
            if setting:
                setting.step(_STEPS[words])
        else:
            self.chosen = keys[number]
            self._take_answer(setting, words)
        self._refresh()
        return True

    def choose(self, key: str) -> None:
        setting = self._settings.get(key)
        if not setting or (setting.about and self._redraws):
            super().choose(key)
            return
        self.chosen = key
        setting.step(1)
        if setting.about:
            self._tell_answers(setting)
        self._refresh()

    def _take_answer(self, setting: Setting | None, words: str) -> None:
        if not setting:
            self.dialogue.tell("Type that row's number alone.")
            return
        offers = {unaccented(text): value for value, text in setting.offers.items()}
        words = unaccented(words)
        starting = [text for text in offers if text.startswith(words)]
        fitting = [words] if words in offers else starting or [t for t in offers if words in t]
        if words and len(fitting) == 1:
            setting.change(offers[fitting[0]])
        else:
            self._tell_answers(setting)

    def _tell_answers(self, setting: Setting) -> None:
        about = setting.about or {}
        each = (
            f"{text} ({about[v]})" if v in about else text for v, text in setting.offers.items()
        )
        self.dialogue.tell(f"{setting.asks.rstrip('?')}: {'; '.join(each)}.")

    def _refresh(self) -> None:
        """Make the rows and notes again. That takes some work, so it is not done at every paint."""
        rows, self._notes = self._make_rows(), self._make_notes()
        self._settings = {f"set {row.key}": row for row in rows if isinstance(row, Setting)}
        cells = max([15, *(len(row.asks) for row in self._settings.values())]) + 1
        self._rows = [
            Row(f"set {row.key}", row.asks, row.shown, "", cells)
            if isinstance(row, Setting)
            else row
            for row in rows
        ]

    def _with_the_chosen_rows_sentence(self) -> list[str]:
        setting = self._settings.get(self.chosen)
        return [setting.says, *self._notes] if setting and setting.says else list(self._notes)


async def _choose_from_a_list(front: Front, setting: Setting) -> None:
    values, about = list(setting.offers), setting.about or {}
    rows = [Row(f"row {n}", setting.offers[v], about[v], cells=23) for n, v in enumerate(values)]
    chooser = Chooser(setting.asks, "Choose one.", lambda: rows)
    chooser.chosen = rows[values.index(setting.value)].key
    if await chooser.ask(front) != BACK:
        setting.change(values[chooser.cursor])
