"""Lending seats to phones, as the lender sees it: the code to scan, who asks, and who has a seat.

A guest may ask at any moment. The question then covers whatever the lender is looking at, but it
gives way while they are in the middle of something.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.evening.layers import Layers
from p2p_rummy.player.evening.name import ask_name
from p2p_rummy.player.front import Front
from p2p_rummy.text import listing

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
    def advice(self) -> Sequence[str]: ...

    async def open(self) -> None:
        """Begin to lend, or raise RummyError."""

    def answer(self, asker: Asker, yes: bool) -> None: ...

    def send_away(self, name: str) -> None: ...

    async def stop(self) -> None:
        """Stop lending, and take back every link. The guests' saved games are kept."""

    async def close(self) -> None:
        """End with the program. The links will work again when lending next begins."""


class Lending:
    """This stands between a front and an evening, which is to use `front` in place of the real one.

    The desk is made only when it is wanted. `make_desk` is given this object.
    """

    def __init__(self, front: Front, make_desk: Callable[["Lending"], Desk], name: str) -> None:
        self._layers, self._make_desk = Layers(front, self._ask_if_due), make_desk
        self.front = self._layers.bottom
        self.front.manners = front.manners._replace(can_lend=True)
        self.name = name  # The lender goes by this name.
        self._desk: Desk | None = None
        self._has_changed = asyncio.Event()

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
        self.front.changed()

    async def resume(self) -> str:
        """Lend again to the guests whose games were cut short, and return what to say of that."""
        try:
            await self.desk.open()
        except RummyError as error:
            return str(error)
        return f"This computer is again running the seats of {listing(self.playing)}."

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
            guests = [Row(f"guest {b.name}", b.name, _status(b), cells=14) for b in desk.borrowers]
            return [Row(BACK, "Done", None), *guests, Row("stop", "Stop lending", None)]

        chooser = Chooser("Lend seats", _HOW, rows, lambda: [desk.link, *desk.advice])
        chooser.code = lambda: desk.code
        while (answer := await chooser.ask(front)) != BACK:
            names = self.playing if answer == "stop" else [answer.removeprefix("guest ")]
            if answer != "stop":
                if await _confirm(front, f"Send {names[0]} away", self._loss(names)):
                    desk.send_away(names[0])
            elif not names or await _confirm(front, "Stop lending", self._loss(names)):
                await desk.stop()
                return

    async def may_quit(self) -> bool:
        """Tell whether the program may end. If that would stop a guest's game, ask first."""
        if not self.playing or self.front.manners.scripted:
            return True
        text = f"This computer runs the seats of {listing(self.playing)}. Their game would stop."
        return await _confirm(self.front, "Quit anyway", text)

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

    def _ask_if_due(self) -> None:
        self._has_changed.set()
        if self._desk and self._desk.askers and not self._is_busy:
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
