"""Lending seats to phones, as the lender sees it: the code to scan, who asks, and who has a seat.

A guest may ask at any moment. The question then covers whatever the lender is looking at, but it
gives way while they are in the middle of something.
"""

import asyncio
import contextvars
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import (
    BACK,
    BACK_ROW,
    Chooser,
    Quitting,
    Row,
    confirm,
    with_lasting_numbers,
)
from p2p_rummy.player.evening.layers import Layers
from p2p_rummy.player.evening.lenders_news import News
from p2p_rummy.player.evening.name import ask_name
from p2p_rummy.player.front import Front
from p2p_rummy.text import folded
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import all_of, say, say_n, sentences
from p2p_rummy.words.viewer import viewing

_TITLE, _STOP, _FORMER = say("Lend seats"), say("Stop lending"), say("Former guests")
_OWN_NAME = say("Guests are told whose computer this is. What is your name?")
_HOW = say(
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
        """The rows of the link's QR code, with 1 for a dark square."""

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
    """A go-between for a front and an evening, which is to use `front` in place of the real one.

    The desk is made only when it is wanted. `make_desk` is given the lending itself.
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
        """The guests who are at a table."""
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
            why: Part = error.fact
            return why
        names = [borrower.name for borrower in self.desk.borrowers]
        return say_n(
            "This computer is again lending a seat to {names}.",
            "This computer is again lending seats to {names}.",
            len(names),
            names=all_of(names),
        )

    def show_page(self) -> None:
        """Cover the scene with the page about lending, which begins to lend."""
        self._layers.cover("page", self.page)

    async def page(self, front: Front) -> None:
        desk = self.desk
        try:
            await desk.open()
        except RummyError as error:
            await Chooser(_TITLE, error.fact, [BACK_ROW].copy).ask(front)
            return

        def rows() -> list[Row]:
            return [
                Row(BACK, say("Done"), None),
                *(Row(f"guest-{b.name}", b.name, _status(b), cells=14) for b in desk.borrowers),
                *[Row("former", _FORMER, None)] * bool(desk.former_guests),
                *[Row("news", say("News of your guests"), None)] * bool(self._news.latest),
                Row("stop", _STOP, None),
            ]

        numbered = with_lasting_numbers(front, rows)
        chooser = Chooser(_TITLE, _HOW, numbered, lambda: [desk.link, *desk.advice])
        chooser.code = lambda: desk.code
        while (answer := await chooser.ask(front)) != BACK:
            if answer == "former":
                await self._remove_former_guests(front)
            elif answer == "news":
                chooser.dialogue.show(self._news.page)
            elif answer != "stop":
                name = answer.removeprefix("guest-")
                if await confirm(front, say("Send {name} away", name=name), self._loss([name])):
                    desk.send_away(name)
            elif not self.playing or await confirm(front, _STOP, self._loss(self.playing)):
                await desk.stop()
                return

    async def _remove_former_guests(self, front: Front) -> None:
        def rows() -> list[Row]:
            names = sorted(self.desk.former_guests, key=folded)
            return [BACK_ROW, *(Row(f"guest-{n}", n, None) for n in names)]

        text = say("Their saved games are kept on this computer. Choose someone to remove them.")
        chooser = Chooser(_FORMER, text, with_lasting_numbers(front, rows))
        while self.desk.former_guests and (answer := await chooser.ask(front)) != BACK:
            name = answer.removeprefix("guest-")
            loss = say(
                "{name}'s key, saved games and tally are deleted. That can't be undone.", name=name
            )
            if await confirm(front, say("Remove {name}", name=name), loss):
                try:
                    await self.desk.remove(name)
                except RummyError as error:
                    chooser.dialogue.refuse(error.fact)

    async def may_quit(self) -> bool:
        """Tell whether the program may end. If that would stop a guest's game, ask first."""
        if not self.playing or self.front.manners.scripted:
            return True
        text = say(
            "This computer runs the seats of {names}. Their game would stop.",
            names=all_of(self.playing),
        )
        try:
            return await confirm(self.front, say("Quit anyway"), text)
        except Quitting:
            return True

    async def close(self) -> None:
        self._layers.close()
        if self._desk:
            await self._desk.close()

    def _loss(self, names: Sequence[str]) -> Part:
        playing = [name for name in names if name in self.playing]
        return sentences(
            playing and say("The table would be left waiting for {names}.", names=all_of(playing)),
            say("Their saved games stay here, and they can ask for a seat again."),
        )

    @property
    def _is_busy(self) -> bool:
        """Whether the lender is in the middle of something that is on show."""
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
            chooser = _question_about(asker := askers[0])
            if answer := (await chooser.ask_during(front, self._until_withdrawn(asker)))[0]:
                self.desk.answer(asker, answer == "yes")


def _question_about(asker: Asker) -> Chooser:
    name, no = asker.name, Row("no", say("No"), None)
    if asker.has_a_seat:
        text = say(
            "Another phone asks for {name}'s seat, cards and saved games. Say yes only if {name} "
            "tells you that it is theirs.",
            name=name,
        )
        rows = [no, Row("yes", say("Move {name}'s seat to that phone", name=name), None)]
    else:
        text = say("{name} has scanned your code, and asks for a seat on this computer.", name=name)
        rows = [Row("yes", say("Lend {name} a seat", name=name), None), no]
    return Chooser(say("A guest is asking"), text, rows.copy)


def _status(borrower: Borrower) -> Part:
    if borrower.is_looking:
        return say("at a table") if borrower.is_playing else say("not at a table")
    if borrower.is_playing:
        return say("at a table, not looking")
    return say("not at a table, not looking")
