"""The games that have been played: who won, and the check, the replay and the review of each."""

import asyncio
import time
from functools import partial

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.evening.records import review_page, tally_page
from p2p_rummy.player.evening.replay import Replay, load_frames
from p2p_rummy.player.front import Front
from p2p_rummy.player.lines import Line, line, styled
from p2p_rummy.report.account import account
from p2p_rummy.report.verify import examine_and_record
from p2p_rummy.store.home import Home
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.text import listing

_GAMES_A_PAGE = 12


async def look_back(front: Front, home: Home, at_tally: bool) -> None:
    games, first = [game for game in home.games() if game.log.exists()], 0
    page = await tally_page(home) if at_tally else []
    while True:
        shown = dict(enumerate(games[first : first + _GAMES_A_PAGE], first))
        rows = [Row(f"game {at}", _when(game), _about(game)) for at, game in shown.items()]
        if games[first + _GAMES_A_PAGE :]:
            rows.append(Row("earlier", "Earlier games"))
        rows += [
            Row("tally", "Tally", "games and wins for each person"),
            Row(BACK, "Back"),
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
        Row("verify", "Check it", "that every shuffle and move was fair"),
        Row("replay", "Replay it", "with the cards face up"),
        *([Row("review", "Review it", "your costliest decisions")] if seat else []),
        Row(BACK, "Back"),
    ]
    chooser = Chooser(game.title, f"{_when(game)}. {_about(game)}.", rows.copy)
    while (answer := await chooser.ask(front)) != BACK:
        waiting, page = Chooser(game.title, "One moment: going through the log."), None
        try:
            if answer == "verify":
                _, page = await waiting.ask_during(front, asyncio.to_thread(_verdict, game))
            elif answer == "review" and seat:
                reviewing = review_page(game.log, seat, partial(_tell, front, waiting))
                _, page = await waiting.ask_during(front, reviewing)
            else:
                loading = asyncio.to_thread(load_frames, game.log)
                if loaded := (await waiting.ask_during(front, loading))[1]:
                    await Replay(*loaded, front).run()
        except RummyError as error:
            page = [line(str(error))]
        chooser.dialogue.show(page or [])


def _tell(front: Front, waiting: Chooser, text: str) -> None:
    waiting.dialogue.tell(text)
    front.changed()


def _verdict(game: SavedGame) -> list[Line]:
    finding, record = examine_and_record([game.log], keep_hands=False)
    paragraphs = account(finding, record, None)
    told = [row for text in paragraphs for row in ([], line(text))]
    return [line(styled(f"{finding.verdict}: ", "title"), finding.reason), *told]
