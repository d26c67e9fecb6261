"""The settings of a new table: the game, the seats and the common house rules."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.console.front.front import Front
from p2p_rummy.console.menu.chooser import BACK, Chooser, row_of
from p2p_rummy.errors import RummyError
from p2p_rummy.node.plans import NewTable, Options
from p2p_rummy.player.lines import line, pad
from p2p_rummy.player.questions.question import Choice
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.house.prose import summary

_GAMES = {"Contract Rummy": "contract", "Basic Rummy": "basic", "Classic Contract Rummy": "classic"}


@dataclass
class _Row:
    label: str
    values: dict[str, Any]  # by what is shown for each; the first is the default
    at: int = 0

    @property
    def shown(self) -> str:
        return list(self.values)[self.at]

    def step(self, by: int) -> None:
        self.at = (self.at + by) % len(self.values)


def _each(*values: object) -> dict[str, object]:
    return {str(value): value for value in values}


class Form:
    def __init__(self, options: Options, solo: bool) -> None:
        self._solo = solo
        self._rows = {
            "based_on": _Row("Game", _GAMES),
            "players": _Row("Players", {"however many come": 0, **_each(*range(2, 9))}),
            "bots": _Row("Bots", _each(3, 4, 5, 6, 7, 1, 2) if solo else _each(*range(8))),
            "level": _Row("Bots' skill", _each(options.level or "steady", *LEVELS)),
            "may_i": _Row("May I", {"as usual": None, **_each("on", "off")}),
            "jokers": _Row("Jokers", {"as usual": None, **_each(*range(9))}),
            "wild_ranks": _Row("Wild 2s", {"no": [], "yes": ["2"]}),
            "aces": _Row("Aces", _each("high or low", "low", "high")),
            "hands": _Row("Deals", {"the whole game": NewTable.hands, **_each(*range(1, 7))}),
            "private": _Row("Who may join", {"anyone nearby": False, "those I let in": True}),
        }
        hidden = ("players", "private") if solo else ()
        self._listed = {row.label: row for key, row in self._rows.items() if key not in hidden}

    async def fill_in(self, front: Front) -> NewTable | None:
        title = "Play the computer" if self._solo else "New table"
        text = (
            "Press Enter to start, or change something first."
            if front.full_screen
            else "Type 1 to start, or a row's number to step through its values."
        )
        while True:
            chooser = Chooser(title, text, self._choices, adjust=self._adjust, notes=self._notes)
            if await chooser.ask(front) == BACK:
                return None
            with suppress(RummyError):  # the form shows why
                return self._plan()

    def _choices(self) -> list[Choice]:
        start = row_of("Deal" if self._solo else "Open the table", "", "start")
        rows = [Choice(line(pad(name, 16), row.shown), name) for name, row in self._listed.items()]
        return [start, *rows, row_of("Back", "", BACK)]

    def _adjust(self, name: str, step: int) -> bool:
        if name in self._listed:
            self._listed[name].step(step)
        return name in self._listed

    def _plan(self) -> NewTable:
        values = {key: row.values[row.shown] for key, row in self._rows.items()}
        table = {key: values.pop(key) for key in ("players", "bots", "level", "hands", "private")}
        stated = {key: value for key, value in values.items() if value is not None}
        plan = NewTable(house_rules(stated), solo=self._solo, **table)
        plan.check()
        return plan

    def _notes(self) -> list[str]:
        try:
            plan = self._plan()
        except RummyError as error:
            return [str(error)]
        return [summary(plan.rules, plan.players or plan.bots + 1)]
