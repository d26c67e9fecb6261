"""A page of a form: rows that step through their answers, among rows that lead somewhere."""

import re
from collections.abc import Callable, Sequence

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.front import Front
from p2p_rummy.text import as_keys, same_name, unaccented
from p2p_rummy.words.house.form import Setting
from p2p_rummy.words.lines import Part, as_text, joined, line
from p2p_rummy.words.messages import say, sentences

_STEPS = {"<": -1, ">": 1}
_FRONTS_OWN = re.compile(r"(?P<row>\d+)(?:(?P<step>[<>])|=(?P<answer>[1-9]\d{0,3}))")


class FormPage(Chooser):
    """A list in which some rows are settings.

    Typing a setting's number alone steps it to its next answer. The number may also be followed by
    an answer, or by < or > to step backwards or forwards. On a front that redraws, choosing a
    setting that has a line about each answer opens a list of them.

    A name can be an answer, so a front's own lines have no space: "2>" steps, and "2=5" gives row
    2 its fifth answer.
    """

    has_settings = True

    def __init__(
        self,
        front: Front,
        title: Part,
        text: Part,
        rows: Callable[[], Sequence[Setting | Row]],
        notes: Callable[[], Sequence[Part]],
    ) -> None:
        text = sentences(text, front.manners.to_change_a_row)
        super().__init__(title, text, lambda: self._rows, self._with_the_chosen_rows_sentence)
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
        text, keys = as_keys(text), {str(n): row.key for n, row in enumerate(self._rows, 1)}
        number, _, words = text.lower().removeprefix("help ").partition(" ")
        if (own := _FRONTS_OWN.fullmatch(text)) and own["row"] in keys:
            if setting := self._settings.get(keys[own["row"]]):
                self.chosen = keys[own["row"]]
                if own["step"]:
                    self._change(setting, setting.after(_STEPS[own["step"]]))
                elif int(own["answer"]) <= len(setting.offers):
                    self._change(setting, [*setting.offers][int(own["answer"]) - 1])
        elif number in keys and text != number:
            self.chosen = keys[number]
            self._take_answer(self._settings.get(self.chosen), words)
        else:
            is_taken = super().enter(text)
            if number == "set":  # The page may be showing the preference that this has switched.
                self._refresh()
            return is_taken
        return True

    def choose(self, key: str) -> None:
        setting = self._settings.get(key)
        if not setting or (setting.about and self._redraws):
            super().choose(key)
            return
        self.chosen = key
        self._change(setting, setting.after(1))
        if setting.about:
            self._tell_answers(setting)

    def _take_answer(self, setting: Setting | None, words: str) -> None:
        if not setting:
            self.dialogue.tell(say("Type that row's number alone."))
            return
        offers, bare = [(v, as_text(text)) for v, text in setting.offers.items()], unaccented(words)
        fitting = (
            [value for value, text in offers if same_name(as_keys(text), words)]
            or ([setting.after(_STEPS[words])] if words in _STEPS else [])
            or [value for value, text in offers if unaccented(text) == bare]
            or [value for value, text in offers if unaccented(text).startswith(bare)]
            or [value for value, text in offers if bare in unaccented(text)]
        )
        if words and len(fitting) == 1:
            self._change(setting, fitting[0])
        else:
            self._tell_answers(setting)

    def _change(self, setting: Setting, value: object) -> None:
        self.dialogue.clear_message()
        try:
            setting.change(value)
        except RummyError as error:
            self.dialogue.refuse(error.fact)
        self._refresh()

    def _tell_answers(self, setting: Setting) -> None:
        about = setting.about or {}
        each = (
            line(text, " (", about[value], ")") if value in about else text
            for value, text in setting.offers.items()
        )
        answers = joined(each, "; ")
        # A question has its own mark to end it, in any language.
        if as_text(setting.asks).endswith("?"):
            self.dialogue.tell(say("{question} {answers}.", question=setting.asks, answers=answers))
        else:
            self.dialogue.tell(say("{setting}: {answers}.", setting=setting.asks, answers=answers))

    def _refresh(self) -> None:
        """Make the rows and notes again. That takes some work, so it is not done at every paint."""
        rows, self._notes = self._make_rows(), self._make_notes()
        self._settings = {f"setting-{row.key}": row for row in rows if isinstance(row, Setting)}
        cells = max([15, *(len(as_text(row.asks)) for row in self._settings.values())]) + 1
        self._rows = [
            Row(f"setting-{row.key}", row.asks, row.shown, "", cells)
            if isinstance(row, Setting)
            else row
            for row in rows
        ]

    def _with_the_chosen_rows_sentence(self) -> list[Part]:
        setting = self._settings.get(self.chosen)
        return [setting.says, *self._notes] if setting and setting.says else list(self._notes)


async def _choose_from_a_list(front: Front, setting: Setting) -> None:
    values, about = list(setting.offers), setting.about or {}
    rows = [Row(f"answer-{n}", setting.offers[v], about[v], cells=23) for n, v in enumerate(values)]
    chooser = Chooser(setting.asks, say("Choose one."), lambda: rows)
    chooser.chosen = rows[values.index(setting.value)].key
    if await chooser.ask(front) != BACK:
        setting.change(values[chooser.cursor])
