"""What a person is told when their evening breaks off, and the buttons that lead on from there.

An error's own text is for someone at a terminal, with paths and commands in it. A guest has only a
phone, so they get other words, and the lender gets the details.
"""

import asyncio
from collections.abc import Callable, Sequence

from p2p_rummy.errors import NetworkError, RummyError
from p2p_rummy.node.plans import JoinTable, Options, Plan, Resume
from p2p_rummy.player.evening.chooser import BACK, Chooser, Quitting, Row
from p2p_rummy.player.front import Front
from p2p_rummy.store.damage import Damage, Holds, first_damage
from p2p_rummy.store.files import StorageError, Unwritable, shown
from p2p_rummy.store.game import DAMAGED_GAME, InUse, Repairable
from p2p_rummy.store.home import NoRoom
from p2p_rummy.store.saved import SavedGame, former_seat, saved_in
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as, sentences

_BUG = say("The program has met an error of its own. A game in progress is saved.")
_DAMAGE: dict[Holds, Part] = {
    "settings": say(
        "Your settings can't be read. The usual ones will apply, with your key hidden."
    ),
    "identity": say(
        "Your key can't be read. Without it you get a new one, and friends are told so."
    ),
    "people": say(
        "The keys of those you have played can't be read. Without them, all keys are new."
    ),
    "record": say("Your corrections to the tally can't be read. Without them, every game counts."),
    "addresses": say("Your list of addresses can't be read. You can play without it."),
    "rules": say("A set of rules that you saved can't be read. Your games don't need it."),
    "stand-in": say("The note of when a bot played for you can't be read. Only a review needs it."),
}
_KEPT = say("The file is damaged, or comes from a newer version. Setting it aside deletes nothing.")
_MENU = Row(BACK, say("Go to the first menu"), None)


class _Sorry(Chooser):
    """While it is on show the person still counts as at their table, also after a restart."""

    def __init__(self, text: Part, rows: Sequence[Row], notes: Sequence[Part], game: str) -> None:
        super().__init__(say("Sorry"), text, lambda: rows, lambda: notes)
        self.can_go_back, self._game = _MENU in rows, game

    @property
    def saved_game(self) -> str:
        return self._game


class Mishaps:
    """`on_bug` is given errors of the program's own. `tell` reaches a guest's lender."""

    def __init__(
        self,
        front: Front,
        options: Options,
        on_bug: Callable[[BaseException], Part | None],
        tell: Callable[[Part], None] = lambda _: None,
    ) -> None:
        self._front, self._home, self._name = front, options.home, options.name
        self._lender, self._on_bug, self._tell = options.lender, on_bug, tell

    async def set_damage_aside(self, game: str) -> None:
        """Have the person set aside each small file that can't be read."""
        while damage := await asyncio.to_thread(first_damage, self._home):
            await self._set_aside(damage, game)

    async def get_round(self, error: Exception, plan: Plan | None, game: str) -> Plan | None:
        """Say what went wrong with the plan, at the table of this game if any. Return the next."""
        if not isinstance(error, RummyError):
            return await self._offer(_BUG, game, [self._on_bug(error) or self._who_knows])
        if isinstance(error, Unwritable | InUse | NoRoom) or not isinstance(error, StorageError):
            return await self._offer(self._words_for(error), game, [])
        if saved := await asyncio.to_thread(self._game_of, plan):
            return await self._mend_game(error, saved)
        if await asyncio.to_thread(first_damage, self._home):
            await self.set_damage_aside(game)
            return plan
        return await self._offer(self._words_for(error), game, [])

    @property
    def _who_knows(self) -> Part:
        return say("{name} has been told.", name=self._lender.name) if self._lender else ""

    def _words_for(self, error: RummyError) -> Part:
        if not self._lender:
            return self._home.in_advice(error.fact)
        guest, lender = self._name, self._lender.name
        if isinstance(error, NoRoom):
            path = shown(self._home.games_path)
            self._tell(say("{name} has no room for another game in {path}.", name=guest, path=path))
            return error.fact
        cause = error.cause if isinstance(error, Unwritable) else error.fact
        self._tell(sentences(say("{name} can't play on.", name=guest), cause))
        if isinstance(error, Unwritable):
            text = say("{name}'s computer can't save your game just now.", name=lender)
        elif isinstance(error, NetworkError):
            text = say("{name}'s computer can't connect your seat just now.", name=lender)
        else:
            return say(
                "Something is wrong on {name}'s computer. {name} has been told what it is.",
                name=lender,
            )
        return sentences(text, self._who_knows)

    async def _offer(self, text: Part, game: str, notes: Sequence[Part]) -> Plan | None:
        saved = saved_in(self._home.games_path / game) if game else None
        if saved and saved.resumable:
            rows = [Row("resume", say("Back to the table"), None), _MENU]
        else:
            rows, game = [_MENU], ""
        rows += [] if self._lender else [Row("quit", say("Quit"), None)]
        if (answer := await _Sorry(text, rows, notes, game).ask(self._front)) == "quit":
            raise Quitting
        return Resume(game) if answer == "resume" else None

    async def _set_aside(self, damage: Damage, game: str) -> None:
        path = shown(damage.path)
        self._tell(
            say(
                "A file of {name}'s can't be read, and they can set it aside: {path}",
                name=self._name,
                path=path,
            )
        )
        rows, notes = (
            [Row("aside", say_as("a file", "Set it aside"), None)],
            [_KEPT, self._who_knows or path],
        )
        sorry = _Sorry(_DAMAGE[damage.holds], rows, notes, game)
        while await sorry.ask(self._front) != "aside":
            pass
        self._home.set_aside(damage.path)
        if damage.holds == "settings":
            self._front.preferences.settings = self._home.settings()

    def _game_of(self, plan: Plan | None) -> SavedGame | None:
        """Return the saved game that the plan would open."""
        if isinstance(plan, Resume) and plan.wanted:
            return saved_in(self._home.games_path / plan.wanted)
        if isinstance(plan, JoinTable) and plan.late:
            return former_seat(self._home.games(plan.table), self._name)
        return None

    async def _mend_game(self, error: StorageError, game: SavedGame) -> Plan | None:
        folder = game.folder
        self._tell(
            say(
                "{name}'s saved game can't be opened, and they can mend it: {path}",
                name=self._name,
                path=shown(folder),
            )
        )
        if isinstance(error, Repairable):
            text, about = DAMAGED_GAME, say("keep a copy, and fetch the rest from the others")
            row = Row("repair", say_as("a saved game", "Repair it"), about)
        else:
            text = say("Your saved game is damaged past repair, or comes from a newer version.")
            about = say("nothing is deleted, but it is not listed")
            row = Row("aside", say("Set the game aside"), about)
        notes = [self._who_knows or self._home.in_advice(error.fact)]
        answer = await _Sorry(text, [row, _MENU], notes, folder.name).ask(self._front)
        if answer == "aside":
            self._home.set_aside(folder)
        return Resume(folder.name, True, rejoin=not game.resumable) if answer == "repair" else None
