"""The settings of a new table: the game, its house rules and the seats."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Charter
from p2p_rummy.node.plans import NewTable, Options
from p2p_rummy.peer.lobby.draft import check_change
from p2p_rummy.player.evening.chooser import BACK, BACK_ROW, Row, told_apart
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.player.evening.house_rules import fill_in, save_rules, why_unusable
from p2p_rummy.player.front import Front
from p2p_rummy.rules.catalogue import PRESETS, game_of
from p2p_rummy.rules.house.build import is_preset, preset
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.words.games import about_preset
from p2p_rummy.words.house.draft import RulesDraft
from p2p_rummy.words.house.form import Setting
from p2p_rummy.words.house.prose import differences, summary
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as, say_n, sentences

_ABOUT_SEATS = {
    "players": say("Players"),
    "bots": say("Bots"),
    "level": say("Bots' skill"),
    "hands": say("Deals"),
    "private": say("Who may join"),
}
_SKILLS = {
    "easy": say_as("a bot's skill", "easy"),
    "steady": say_as("a bot's skill", "steady"),
    "sharp": say_as("a bot's skill", "sharp"),
}


class NewTableForm:
    def __init__(self, front: Front, options: Options, solo: bool) -> None:
        self._front, self._kind = front, "solo" if solo else "new"
        self._solo, self._person, self._rulebook = solo, options.name, Rulebook(options.home)
        # Each game has its own draft, so that looking at another game loses no change.
        self._drafts: dict[Rules, RulesDraft] = {}
        self._game = preset("contract")
        self._seats: dict[str, Any] = {
            "players": 0,
            "bots": 3 if solo else 0,
            "level": "steady",
            "hands": NewTable.hands,
            "private": False,
        }
        self._level = options.level
        self._news: list[Part] = []
        # Where a table is open already and only its game is to be changed, its rules, and
        # its charter as it stands. People may come and go behind the form.
        self._in_use: Rules | None = None
        self._seated: Callable[[], Charter | None] = lambda: None

    @property
    def _draft(self) -> RulesDraft:
        return self._drafts[self._game]

    async def fill_in(self) -> NewTable | None:
        await self._open()
        plan = await self._ask(self._front)
        left = {**self._seats, "game": self._names[self._game], "changes": self._draft.changes}
        self._front.preferences.change(
            forms=self._front.preferences.settings.forms | {self._kind: left}
        )
        return plan

    async def change(
        self, rules: Rules, hands: int, seated: Callable[[], Charter | None]
    ) -> NewTable | None:
        """Let the person change the game of a table that is open, starting from its own."""
        await self._open()
        self._drafts[rules], self._game = RulesDraft(rules), rules
        self._in_use, self._seated = rules, seated
        self._seats |= {"players": 0, "bots": 0, "hands": hands}
        return await self._ask(self._front)

    async def _open(self) -> None:
        self._news = await asyncio.to_thread(self._read_games)
        self._recall(self._front.preferences.settings.forms.get(self._kind, {}))
        self._seats["level"] = self._level or self._seats["level"]

    @property
    def _names(self) -> dict[Rules, str]:
        """A table's rules, or a file's, may have a preset's name without being that preset."""
        return dict(zip(self._drafts, told_apart(game.name for game in self._drafts), strict=True))

    def _recall(self, left: Mapping[str, Any]) -> None:
        """Restore the form to how it was last left.

        Whatever no longer fits, such as rules that have been deleted, is passed over.
        """
        for key, offers in self._offers.items():
            self._seats[key] = next((v for v in offers if v == left.get(key)), self._seats[key])
        for game, name in self._names.items():
            if name == left.get("game"):
                self._game = game
                with suppress(RummyError):
                    self._drafts[game] = RulesDraft(game, left.get("changes"))

    @property
    def _fitting_seats(self) -> dict[str, Any]:
        """The answers about the seats, cut down to what the chosen game allows."""
        most, seats = self._game.terms.most_players, self._seats
        return seats | {
            "players": min(seats["players"], most),
            "bots": min(seats["bots"], most - 1),
        }

    @property
    def _offers(self) -> dict[str, Mapping[Any, Part]]:
        most, deals = self._game.terms.most_players, sorted({*range(1, 7), self._seats["hands"]})
        return {
            "players": {0: say("however many come"), **{n: str(n) for n in range(2, most + 1)}},
            "bots": {n: str(n) for n in range(self._solo, most)},
            "level": {level: _SKILLS[level] for level in LEVELS},
            "hands": {**{n: str(n) for n in deals}, NewTable.hands: say("the whole game")},
            "private": {False: say("anyone nearby"), True: say("those I let in")},
        }

    async def _ask(self, front: Front) -> NewTable | None:
        title = say("Play the computer") if self._solo else say("New table")
        text = front.manners.to_start
        if self._in_use:
            title, text = say("Change the rules"), say("Everyone will be asked to be ready again.")
        page = FormPage(front, title, text, self._rows, self._notes)
        while (answer := await page.ask(front)) != BACK:
            self._news = []
            try:
                if answer == "start":
                    return self._plan()
                if answer == "rules":
                    await fill_in(front, self._draft)
                else:
                    await self._save(front)
            except RummyError as error:
                self._news = [error.fact]
        return None

    async def _save(self, front: Front) -> None:
        if saved := await save_rules(front, self._rulebook, self._draft.rules(), self._person):
            del self._drafts[self._game]
            await asyncio.to_thread(self._read_games)
            self._game = next(game for game in self._drafts if game.name == saved.name)
            self._news = [say("Saved as {rules}.", rules=saved.name)]

    def _read_games(self) -> list[Part]:
        """Load the games on offer, and return a message for each that could not be read.

        The usual game comes first, then the saved house rules, and then the other presets.
        """
        saved, problems = self._rulebook.read()
        usual, *others = map(preset, dict.fromkeys(("contract", *PRESETS)))
        games = usual, *(item.rules for item in saved), *others
        self._drafts = {game: self._drafts.get(game) or RulesDraft(game) for game in games}
        return list(map(why_unusable, problems))

    def _rows(self) -> list[Setting | Row]:
        def seats(asks: Part, key: str) -> Setting:
            change = partial(self._seats.__setitem__, key)
            return Setting(key, asks, self._offers[key], self._fitting_seats[key], change)

        games, changed = self._names, self._draft.is_changed
        in_use = say("The rules at this table")
        about = {game: in_use if game == self._in_use else _about(game) for game in games}
        fixed = ["players", "private"] if self._solo else []
        fixed = [key for key in _ABOUT_SEATS if key != "hands"] if self._in_use else fixed
        start = (
            say_as("a button that deals the cards", "Deal") if self._solo else say("Open the table")
        )
        start = say("Play these rules") if self._in_use else start
        save = Row("save", say("Save these rules…"), say("for another evening"))
        return [
            Row("start", start),
            Setting(
                "game", say("Game"), games, self._game, partial(setattr, self, "_game"), about=about
            ),
            Row("rules", say("House rules…"), say_as("house rules", "changed") if changed else ""),
            *([save] if changed else []),
            *(seats(asks, key) for key, asks in _ABOUT_SEATS.items() if key not in fixed),
            BACK_ROW,
        ]

    def _plan(self) -> NewTable:
        plan = NewTable(self._draft.rules(), solo=self._solo, **self._fitting_seats)
        if plan.players and plan.bots >= plan.players:
            raise RummyError(
                say_n(
                    "{count} bot and you don't fit {seats} seats. "
                    "Choose more players, or fewer bots.",
                    "{count} bots and you don't fit {seats} seats. "
                    "Choose more players, or fewer bots.",
                    plan.bots,
                    seats=plan.players,
                )
            )
        plan.check()
        if seated := self._seated():
            check_change(plan.rules, seated)
        return plan

    def _notes(self) -> list[Part]:
        try:
            plan = self._plan()
        except RummyError as error:
            return self._news if error.fact in self._news else [*self._news, error.fact]
        brief = summary(plan.rules, plan.players or plan.bots + 1)
        # The presets of one game are told apart by how each differs from another of them.
        own = game_of(plan.rules).presets
        others = [name for name in own if name != plan.rules.based_on]
        others = [name for name in others if own[name].since <= own[plan.rules.based_on].since]
        told = differences(plan.rules)
        if not told and others:
            told = differences(plan.rules, preset(others[0]))
        if plan.rules.wild_ranks:
            told.pop("wild_ranks", "")  # The summary names them.
        changes = list(told.values())
        return [*self._news, brief, sentences(*changes[:2], changes[2:] and say("And more."))]


def _about(rules: Rules) -> Part:
    if is_preset(rules):
        return about_preset(rules.based_on)
    return say("Your own rules for {game}", game=preset(rules.based_on).name)
