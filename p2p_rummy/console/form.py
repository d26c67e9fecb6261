"""The settings of a new table: the game, the seats and the common house rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.console.cells import line, pad
from p2p_rummy.console.chooser import BACK, Chooser, row_of
from p2p_rummy.console.scene import Choice, Front
from p2p_rummy.errors import RummyError
from p2p_rummy.node.plans import NewTable, Options
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.house.prose import summary

_GAMES = {"Contract Rummy": "contract", "Basic Rummy": "basic", "Classic Contract Rummy": "classic"}
_USUAL = "as usual"


class Form:
    """Each row is a list of values, of which the first is the default."""

    def __init__(self, options: Options, solo: bool) -> None:
        self._solo = solo
        level = options.level or "steady"
        self._rows: dict[str, Sequence[object]] = {
            "Game": list(_GAMES),
            **({} if solo else {"Players": ["however many come", *range(2, 9)]}),
            "Bots": [3, 4, 5, 6, 7, 1, 2] if solo else range(8),
            "Bots' skill": [level, *(name for name in LEVELS if name != level)],
            "May I": [_USUAL, "on", "off"],
            "Jokers": [_USUAL, *range(9)],
            "Wild 2s": ["no", "yes"],
            "Aces": ["high or low", "low", "high"],
            "Deals": ["the whole game", *range(1, 7)],
            **({} if solo else {"Who may join": ["anyone nearby", "those I let in"]}),
        }
        self._at = dict.fromkeys(self._rows, 0)

    async def fill_in(self, front: Front) -> NewTable | None:
        title = "Play the computer" if self._solo else "New table"
        text = (
            "Press Enter to start, or change something first."
            if front.full_screen
            else "Type 1 to start, or a row's number to step through its values."
        )
        while (
            await Chooser(title, text, self._choices, adjust=self._adjust, notes=self._notes).ask(
                front
            )
            != BACK
        ):
            try:
                plan = self._plan()
            except RummyError:
                continue  # the form shows why
            return replace(plan, level=str(self._value("Bots' skill")))
        return None

    def _value(self, row: str) -> object:
        return self._rows[row][self._at[row]] if row in self._rows else None

    def _number(self, row: str, default: int) -> int:
        value = self._value(row)
        return value if isinstance(value, int) else default

    def _choices(self) -> list[Choice]:
        start = row_of("Deal" if self._solo else "Open the table", "", "start")
        rows = [Choice(line(pad(row, 16), str(self._value(row))), row) for row in self._rows]
        return [start, *rows, row_of("Back", "", BACK)]

    def _adjust(self, row: str, step: int) -> bool:
        if row in self._rows:
            self._at[row] = (self._at[row] + step) % len(self._rows[row])
        return row in self._rows

    def _plan(self) -> NewTable:
        value: Callable[[str], object] = self._value
        stated = {"may_i": value("May I"), "jokers": value("Jokers"), "aces": value("Aces")}
        table = {key: setting for key, setting in stated.items() if setting != _USUAL}
        table |= {
            "based_on": _GAMES[str(value("Game"))],
            "wild_ranks": ["2"] * (value("Wild 2s") == "yes"),
        }
        plan = NewTable(
            house_rules(table),
            players=self._number("Players", 0),
            bots=self._number("Bots", 0),
            hands=self._number("Deals", NewTable.hands),
            private=bool(self._at.get("Who may join")),
            solo=self._solo,
        )
        plan.check()
        return plan

    def _notes(self) -> list[str]:
        try:
            plan = self._plan()
        except RummyError as error:
            return [str(error)]
        return [summary(plan.rules, plan.players or plan.bots + 1)]
