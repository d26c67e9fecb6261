"""The games that have been played: who won, and the check, the replay and the review of each."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.evening.looking_back import (
    check_game,
    going_through_the_log,
    replay_game,
    save_game_page,
)
from p2p_rummy.player.evening.records import review_page
from p2p_rummy.player.evening.summaries import wait_for_audits
from p2p_rummy.player.evening.tallying import browse_the_tally
from p2p_rummy.player.front import Front
from p2p_rummy.player.lines import Line, line
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.record import read_record, strike_out
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.text import listing

_GAMES_A_PAGE = 12
_DEEDS = {"verify": check_game, "replay": replay_game, "page": save_game_page}


async def look_back(front: Front, home: Home, at_tally: bool) -> None:
    if at_tally:
        await browse_the_tally(front, home)
        return
    games, first = [game for game in await asyncio.to_thread(home.games) if game.log_bytes], 0
    while True:
        struck = _struck_out(home)
        shown = dict(enumerate(games[first : first + _GAMES_A_PAGE], first))
        if not await wait_for_audits(front, "Past games", shown.values()):
            return
        rows = [Row(f"game {at}", _when(game), _about(game, struck)) for at, game in shown.items()]
        if games[first + _GAMES_A_PAGE :]:
            rows.append(Row("earlier", "Earlier games"))
        rows += [
            Row("tally", "Tally", "wins, average scores and head-to-head"),
            Row(BACK, "Back"),
        ]
        chooser = Chooser("Past games", "Choose one to check, replay or review.", rows.copy)
        answer = await chooser.ask(front)
        if answer == BACK:
            return
        if answer == "tally":
            await browse_the_tally(front, home)
        elif answer == "earlier":
            first += _GAMES_A_PAGE
        else:
            await _look_at(front, home, shown[int(answer.split()[1])])


def _when(game: SavedGame) -> str:
    return time.strftime("%a %d %b %Y, %H:%M", time.localtime(game.played_at))


def _struck_out(home: Home) -> list[str]:
    """A record that can't be read strikes nothing out. The tally says what is wrong with it."""
    with suppress(StorageError):
        return read_record(home).struck_out
    return []


def _is_among(game: SavedGame, struck: Collection[str]) -> bool:
    return bool(game.charter and game.charter.hash.hex() in struck)


def _about(game: SavedGame, struck: Collection[str] = ()) -> str:
    outcome = "Struck out" if _is_among(game, struck) else game.outcome
    return f"{outcome}: {game.rules} with {listing(game.players)}"


async def _look_at(front: Front, home: Home, game: SavedGame) -> None:
    seat = (charter := game.charter_with_latecomers) and game.seat_in(charter)
    is_struck = _is_among(game, _struck_out(home))

    def rows() -> list[Row]:
        strike = ("Put it back", "in the tally") if is_struck else ("Strike it out", "of the tally")
        return [
            Row("verify", "Check it", "that every shuffle and move was fair"),
            Row("replay", "Replay it", "with the cards face up"),
            *([Row("review", "Review it", "your costliest decisions")] if seat else []),
            Row(BACK, "Back"),
            *([Row("strike", *strike)] if game.is_finished else []),
            Row("page", "Save its page", "to keep, or to send to a friend"),
        ]

    chooser = Chooser(game.title, f"{_when(game)}. {_about(game)}.", rows)
    while (answer := await chooser.ask(front)) != BACK:
        page: list[Line] | None = None
        try:
            if answer == "strike" and game.charter:
                strike_out(home, game.charter.hash.hex(), not is_struck)
                is_struck = not is_struck
            elif answer == "review" and seat:
                waiting = going_through_the_log("Review")
                reviewing = review_page(game.log, seat, partial(_tell, front, waiting))
                _, page = await waiting.ask_during(front, reviewing)
            else:
                page = await _DEEDS[answer](front, home, game.log)
        except RummyError as error:
            page = [line(str(error))]
        chooser.dialogue.show(page or [])


def _tell(front: Front, waiting: Chooser, text: str) -> None:
    waiting.dialogue.tell(text)
    front.changed()
