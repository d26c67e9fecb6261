"""Lending seats to phones, as the lender sees it: the code to scan, who asks, and who has a seat.

A guest may ask at any moment. The question then covers whatever the lender is looking at, but it
gives way while they are in the middle of something.
"""

import asyncio
import contextvars
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Quitting, Row, with_lasting_numbers
from p2p_rummy.player.evening.layers import Layers
from p2p_rummy.player.evening.lenders_news import News
from p2p_rummy.player.evening.name import ask_name
from p2p_rummy.player.front import Front
from p2p_rummy.text import folded, listing
from p2p_rummy.words.lines import Part
from p2p_rummy.words.viewer import viewing

_OWN_NAME = "Guests are told whose computer this is. What is your name?"
_HOW = (
    "A guest on this Wi-Fi scans the code, and gives a name. You are then asked. Keep this "
    "computer running while they play."
)


class Asker(NamedTuple):
    id: str
    name: str
    has_a_seat: bool  # Someone has had a seat here under this name.


class Borrower(NamedTuple):
    name: str
    is_looking: bool
    is_playing: bool


class Desk(Protocol):
    """The desk serves the guests' phones, and runs their seats."""

    @property
    def link(self) -> str:
        """A guest opens this link. It is "" while no seats are being lent."""

    @property
    def code(self) -> Sequence[Sequence[int]]:
        """These are the rows of the link's QR code, with 1 for a dark square."""

    @property
    def askers(self) -> Sequence[Asker]: ...

    @property
    def borrowers(self) -> Sequence[Borrower]: ...

    @property
    def former_guests(self) -> Sequence[str]:
        """The names of those who have a home here, and no seat."""

    @property
    def advice(self) -> Sequence[Part]: ...

    async def open(self) -> None:
        """Begin to lend, or raise RummyError."""

    def answer(self, asker: Asker, yes: bool) -> None: ...

    def send_away(self, name: str) -> None: ...

    async def remove(self, name: str) -> None:
        """Delete a former guest's home, or raise RummyError."""

    def mind_lobbies(self) -> None:
        """Tell each lobby in which this computer has a seat who is still on their way."""

    async def stop(self) -> None:
        """Stop lending, and take back every link. The guests' saved games are kept."""

    async def close(self) -> None:
        """End with the program. The links will work again when lending next begins."""


class Lending:
    """This stands between a front and an evening, which is to use `front` in place of the real one.

    The desk is made only when it is wanted. `make_desk` is given this object.
    """

    def __init__(self, front: Front, make_desk: Callable[["Lending"], Desk], name: str) -> None:
        self._layers, self._make_desk = Layers(front, self._on_change), make_desk
        self.front = self._layers.bottom
        self.front.manners = front.manners._replace(can_lend=True)
        self.name = name  # The lender goes by this name.
        self._desk: Desk | None = None
        self._has_changed = asyncio.Event()
        self._news = News()
        self._context = contextvars.copy_context()

    @property
    def desk(self) -> Desk:
        self._desk = self._desk or self._make_desk(self)
        return self._desk

    @property
    def is_on(self) -> bool:
        return bool(self._desk and self._desk.link)

    @property
    def playing(self) -> list[str]:
        """These guests are at a table."""
        return [b.name for b in (self._desk.borrowers if self._desk else ()) if b.is_playing]

    def changed(self) -> None:
        # A guest's task may be the caller, and is not to blame for what the lender's front does.
        self._context.copy().run(self.front.changed)

    def tell(self, text: Part) -> None:
        """Tell the lender of something that has happened to a guest, whatever is on show."""
        self._news.add(text)
        self.changed()

    async def resume(self) -> Part:
        """Lend again to the guests of this evening, and return what to say of that."""
        try:
            await self.desk.open()
        except RummyError as error:
            return str(error)
        names = [borrower.name for borrower in self.desk.borrowers]
        if len(names) == 1:
            return f"This computer is again lending a seat to {names[0]}."
        return f"This computer is again lending seats to {listing(names)}."

    def show_page(self) -> None:
        """Cover the scene with the page about lending, which begins to lend."""
        self._layers.cover("page", self.page)

    async def page(self, front: Front) -> None:
        desk = self.desk
        try:
            await desk.open()
        except RummyError as error:
            await Chooser("Lend seats", str(error), [Row(BACK, "Back")].copy).ask(front)
            return

        def rows() -> list[Row]:
            return [
                Row(BACK, "Done", None),
                *(Row(f"guest {b.name}", b.name, _status(b), cells=14) for b in desk.borrowers),
                *[Row("former", "Former guests", None)] * bool(desk.former_guests),
                *[Row("news", "News of your guests", None)] * bool(self._news.latest),
                Row("stop", "Stop lending", None),
            ]

        numbered = with_lasting_numbers(front, rows)
        chooser = Chooser("Lend seats", _HOW, numbered, lambda: [desk.link, *desk.advice])
        chooser.code = lambda: desk.code
        while (answer := await chooser.ask(front)) != BACK:
            if answer == "former":
                await self._remove_former_guests(front)
            elif answer == "news":
                chooser.dialogue.show(self._news.page)
            elif answer != "stop":
                name = answer.removeprefix("guest ")
                if await _confirm(front, f"Send {name} away", self._loss([name])):
                    desk.send_away(name)
            elif not self.playing or await _confirm(
                front, "Stop lending", self._loss(self.playing)
            ):
                await desk.stop()
                return

    async def _remove_former_guests(self, front: Front) -> None:
        def rows() -> list[Row]:
            names = sorted(self.desk.former_guests, key=folded)
            return [Row(BACK, "Back", None), *(Row(f"guest {n}", n, None) for n in names)]

        text = "Their saved games are kept on this computer. Choose someone to remove them."
        chooser = Chooser("Former guests", text, with_lasting_numbers(front, rows))
        while self.desk.former_guests and (answer := await chooser.ask(front)) != BACK:
            name = answer.removeprefix("guest ")
            loss = f"{name}'s key, saved games and tally are deleted. That can't be undone."
            if await _confirm(front, f"Remove {name}", loss):
                try:
                    await self.desk.remove(name)
                except RummyError as error:
                    chooser.dialogue.refuse(error.phrase)

    async def may_quit(self) -> bool:
        """Tell whether the program may end. If that would stop a guest's game, ask first."""
        if not self.playing or self.front.manners.scripted:
            return True
        text = f"This computer runs the seats of {listing(self.playing)}. Their game would stop."
        try:
            return await _confirm(self.front, "Quit anyway", text)
        except Quitting:
            return True

    async def close(self) -> None:
        self._layers.close()
        if self._desk:
            await self._desk.close()

    def _loss(self, names: Sequence[str]) -> str:
        playing = [name for name in names if name in self.playing]
        missed = f"The table would be left waiting for {listing(playing)}. " if playing else ""
        return f"{missed}Their saved games stay here, and they can ask for a seat again."

    @property
    def _is_busy(self) -> bool:
        """This is true while the lender is in the middle of something that is on show."""
        scene = self._layers.bottom.scene
        return not scene or (scene.is_engrossing and not self._layers.has("page"))

    def _on_change(self) -> None:
        self._has_changed.set()
        with viewing(self.front.manners.viewer):
            if self._news.show_on(self._layers.top.scene):
                self._layers.front.changed()
            if self._desk:
                self._desk.mind_lobbies()
                if self._desk.askers and not self._is_busy:
                    self._layers.cover("question", self._ask)

    async def _until_withdrawn(self, asker: Asker) -> None:
        while asker in self.desk.askers and not self._is_busy:
            self._has_changed.clear()
            await self._has_changed.wait()

    async def _ask(self, front: Front) -> None:
        while (askers := self.desk.askers) and not self._is_busy:
            self.name = self.name or await ask_name(front, _OWN_NAME)
            asker = askers[0]
            name, rows = asker.name, [Row("yes", f"Lend {asker.name} a seat", None)]
            text = f"{name} has scanned your code, and asks for a seat on this computer."
            rows.append(Row("no", "No", None))
            if asker.has_a_seat:
                text = (
                    f"Another phone asks for {name}'s seat, cards and saved games. Say yes only if "
                    f"{name} tells you that it is theirs."
                )
                rows = [rows[1], Row("yes", f"Move {name}'s seat to that phone", None)]
            chooser = Chooser("A guest is asking", text, rows.copy)
            if answer := (await chooser.ask_during(front, self._until_withdrawn(asker)))[0]:
                self.desk.answer(asker, answer == "yes")


def _status(borrower: Borrower) -> str:
    place = "at a table" if borrower.is_playing else "not at a table"
    return place if borrower.is_looking else f"{place}, not looking"


async def _confirm(front: Front, deed: str, text: str) -> bool:
    rows = [Row(BACK, "Back", None), Row("yes", deed, None)]
    return await Chooser(f"{deed}?", text, rows.copy).ask(front) == "yes"
