"""From the bare command to a table: your name, the tables nearby, and a new table's settings."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import msgspec

from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.console.cells import line, pad, styled
from p2p_rummy.console.chooser import BACK, Chooser, Quit
from p2p_rummy.console.scene import Choice, Front
from p2p_rummy.errors import RummyError
from p2p_rummy.node.opening import Errand, FindTable, NewTable, Resume, join_table, open_table
from p2p_rummy.node.sitting import Options, Sitting
from p2p_rummy.rules.house import house_rules
from p2p_rummy.rules.prose import summary
from p2p_rummy.text import MAX_NAME_CHARS, clean, listing

if TYPE_CHECKING:
    from p2p_rummy.net.directory import Listing

_GAMES = {"Contract Rummy": "contract", "Basic Rummy": "basic", "Classic Contract Rummy": "classic"}
_USUAL = "as usual"
_MAX_UNFINISHED_SHOWN = 3


async def ask_name(front: Front, why: str = "Welcome! What should the others call you?") -> str:
    while True:
        name = clean(await Chooser("Your name", why, typed=True).ask(front))
        if name == BACK:
            raise Quit
        if 0 < len(name) <= MAX_NAME_CHARS:
            return name
        why = f"A name has 1 to {MAX_NAME_CHARS} characters. What should the others call you?"


async def remember_name(front: Front) -> str:
    name = await ask_name(front)
    front.change_settings(msgspec.structs.replace(front.settings, name=name))
    return name


def _row(action: str, about: str, command: str) -> Choice:
    return Choice(line(styled(pad(action, 26), "title"), " ", about), command)


def _table_row(table: "Listing") -> Choice:
    action = "Join" if table.sign.open else "Watch"
    about = f"{table.rules}, {listing(table.players)}" + f" ({table.status})" * (
        table.status != "open"
    )
    return _row(f"{action} {table.name}", about, table.sign.id)


def _take_place(table: "Listing", options: Options, watch: bool) -> Sitting:
    return join_table(table.sign.id, table.sign.link, table.addresses, options, watch)


async def menu(front: Front, options: Options, news: str) -> Sitting | Errand | None:
    """What the person wants to do, or None if they only changed their name. Raises Quit."""
    from p2p_rummy.net.directory import Directory

    games = [game for game in options.home.games() if game.resumable][:_MAX_UNFINISHED_SHOWN]
    async with Directory(options.interface, front.changed) as directory:

        def choices() -> list[Choice]:
            tables = [t for t in directory.tables if t.sign.id not in {game.id for game in games}]
            return [
                *(_table_row(table) for table in tables if table.sign.open),
                *(
                    _row(f"Resume {g.title}", f"{g.rules}, {listing(g.players)}", g.folder.name)
                    for g in games
                ),
                _row("New table", "for friends on this network", "new"),
                _row("Play the computer", "on your own", "solo"),
                *(_table_row(table) for table in tables if not table.sign.open),
                _row("Join by address", "if a friend's table does not show here", "address"),
                _row("Change my name", "", "name"),
                _row("Quit", "", "quit"),
            ]

        def notes() -> list[str]:
            looking = ["Looking for tables nearby. They appear here as they open."] * (
                not directory.tables
            )
            return [*filter(None, [news]), *directory.problems, *looking]

        answer = await Chooser("Tables", f"Hello, {options.name}.", choices, notes=notes).ask(front)
        table = next((table for table in directory.tables if table.sign.id == answer), None)
    if table:
        return _take_place(table, options, watch=not table.sign.open)
    if answer == "quit":
        raise Quit
    if answer in ("new", "solo"):
        return await _Form(options, solo=answer == "solo").fill_in(front)
    if answer == "address":
        text = "Type the address that your friend's lobby shows, such as 192.168.1.20:47800."
        address = await Chooser("Join by address", text, typed=True).ask(front)
        return None if address == BACK else FindTable(address.split()[-1], watch=False)
    if answer == "name":
        await remember_name(front)
    return Resume(answer) if any(game.folder.name == answer for game in games) else None


async def find(front: Front, errand: FindTable, options: Options) -> Sitting | None:
    """None if the person goes back. Raises Quit."""
    from p2p_rummy.net.directory import Directory
    from p2p_rummy.net.search import search

    which = f"'{clean(errand.wanted, 60)}'" if errand.wanted else "a table"
    advice = "If it does not show up, type the address from its lobby, or try 'p2p-rummy doctor'."
    async with Directory(options.interface) as directory:
        waiting = Chooser(
            "Looking", f"Waiting for {which}.", notes=lambda: [*directory.problems, advice]
        )
        searching = asyncio.create_task(
            search(directory, errand.wanted, errand.watch, front.changed)
        )
        front.show(waiting)
        try:
            either: list[asyncio.Future[Any]] = [searching, waiting.answer]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            searching.cancel()
    if waiting.answer.done():
        await waiting.ask(front)
        return None
    tables = searching.result()
    if len(tables) > 1:
        rows = [_table_row(table) for table in tables]
        answer = await Chooser("Tables", "Which table?", lambda: rows).ask(front)
        tables = [table for table in tables if table.sign.id == answer]
    return _take_place(tables[0], options, errand.watch) if tables else None


class _Form:
    """Each row is a list of values, of which the first is the default."""

    def __init__(self, options: Options, solo: bool) -> None:
        self._options, self._solo = options, solo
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

    async def fill_in(self, front: Front) -> Sitting | None:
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
            return open_table(plan, replace(self._options, level=str(self._value("Bots' skill"))))
        return None

    def _value(self, row: str) -> object:
        return self._rows[row][self._at[row]] if row in self._rows else None

    def _number(self, row: str, default: int) -> int:
        value = self._value(row)
        return value if isinstance(value, int) else default

    def _choices(self) -> list[Choice]:
        start = _row("Deal" if self._solo else "Open the table", "", "start")
        rows = [Choice(line(pad(row, 16), str(self._value(row))), row) for row in self._rows]
        return [start, *rows, _row("Back", "", BACK)]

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
