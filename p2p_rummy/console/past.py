"""The games that have been played: who won, and the check, the replay and the review of each."""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any, TypeVar

from p2p_rummy.console.front.front import Front
from p2p_rummy.console.menu.chooser import BACK, Chooser, row_of
from p2p_rummy.console.replay import Replay, load_frames
from p2p_rummy.console.review import review_page, tally_page
from p2p_rummy.errors import RummyError
from p2p_rummy.player.lines import Line, line, styled
from p2p_rummy.report.account import account
from p2p_rummy.report.verify import examine_and_record
from p2p_rummy.store.home import Home
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.text import listing

T = TypeVar("T")
_GAMES_A_PAGE = 12


async def look_back(front: Front, home: Home, at_tally: bool) -> None:
    games, first = [game for game in home.games() if game.log.exists()], 0
    page = await tally_page(home) if at_tally else []
    while True:
        shown = dict(enumerate(games[first : first + _GAMES_A_PAGE], first))
        rows = [row_of(_when(game), _about(game), f"game {at}") for at, game in shown.items()]
        if games[first + _GAMES_A_PAGE :]:
            rows.append(row_of("Earlier games", "", "earlier"))
        rows += [
            row_of("Tally", "games and wins for each person", "tally"),
            row_of("Back", "", BACK),
        ]
        chooser = Chooser("Past games", "Choose one to check, replay or review.", rows.copy)
        chooser.dialogue.show(page)
        answer, page = await chooser.ask(front), []
        if answer == BACK:
            return
        if answer == "tally":
            page = await tally_page(home)
        elif answer == "earlier":
            first += _GAMES_A_PAGE
        else:
            await _look_at(front, shown[int(answer.split()[1])])


def _when(game: SavedGame) -> str:
    return time.strftime("%a %d %b %Y, %H:%M", time.localtime(game.played_at))


def _about(game: SavedGame) -> str:
    return f"{game.outcome}: {game.rules} with {listing(game.players)}"


async def _look_at(front: Front, game: SavedGame) -> None:
    seat = (charter := game.charter_with_latecomers) and game.seat_in(charter)
    rows = [
        row_of("Check it", "that every shuffle and move was fair", "verify"),
        row_of("Replay it", "with the cards face up", "replay"),
        *([row_of("Review it", "your costliest decisions", "review")] if seat else []),
        row_of("Back", "", BACK),
    ]
    answer, page = "", list[Line]()
    while True:
        chooser = Chooser(game.title, f"{_when(game)}. {_about(game)}.", rows.copy, chosen=answer)
        chooser.dialogue.show(page)
        answer, page = await chooser.ask(front), []
        waiting = Chooser(game.title, "One moment: going through the log.")
        try:
            if answer == "verify":
                page = await _while(front, waiting, asyncio.to_thread(_verdict, game)) or []
            elif answer == "review" and seat:
                reviewing = review_page(game.log, seat, partial(_tell, front, waiting))
                page = await _while(front, waiting, reviewing) or []
            elif answer != "replay":
                return
            elif loaded := await _while(front, waiting, asyncio.to_thread(load_frames, game.log)):
                await Replay(*loaded, front).run()
        except RummyError as error:
            page = [line(str(error))]


def _tell(front: Front, waiting: Chooser, text: str) -> None:
    waiting.dialogue.tell(text)
    front.changed()


async def _while(front: Front, waiting: Chooser, work: Awaitable[T]) -> T | None:
    """None if the person goes back first. Raises Quit."""
    task = asyncio.ensure_future(work)
    front.show(waiting)
    try:
        either: Sequence[asyncio.Future[Any]] = [task, waiting.answer]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            return task.result()
    finally:
        task.cancel()
    await waiting.ask(front)
    return None


def _verdict(game: SavedGame) -> list[Line]:
    finding, record = examine_and_record([game.log], keep_hands=False)
    paragraphs = account(finding, record, None)
    paragraphs += [f"Head: {finding.state.head.hex()}"] if paragraphs and finding.state else []
    told = [row for text in paragraphs for row in ([], line(text))]
    return [line(styled(f"{finding.verdict}: ", "title"), finding.reason), *told]
