"""The menu of one saved game."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Literal

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row, confirm
from p2p_rummy.player.evening.looking_back import (
    check_game,
    going_through_the_log,
    replay_game,
    save_game_page,
)
from p2p_rummy.player.evening.records import review_page
from p2p_rummy.player.front import Front
from p2p_rummy.store.deleting import delete_game
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.record import read_record, strike_out
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.text import listing
from p2p_rummy.words.lines import Line, line

_DEEDS = {"verify": check_game, "replay": replay_game, "page": save_game_page}


def when(game: SavedGame) -> str:
    return time.strftime("%a %d %b %Y, %H:%M", time.localtime(game.played_at))


def struck_out(home: Home) -> list[str]:
    """A record that can't be read strikes nothing out. The tally says what is wrong with it."""
    with suppress(StorageError):
        return read_record(home).struck_out
    return []


def _is_among(game: SavedGame, struck: Collection[str]) -> bool:
    return bool(game.charter and game.charter.hash.hex() in struck)


def about(game: SavedGame, struck: Collection[str] = ()) -> str:
    outcome = "Struck out" if _is_among(game, struck) else str(game.outcome)
    if outcome == "unfinished" and game.deal:
        outcome = f"unfinished in deal {game.deal}"
    return f"{outcome}: {game.rules} with {listing(game.players)}" if game.players else outcome


async def look_at(
    front: Front, home: Home, game: SavedGame, resumes: bool
) -> Literal["resume", "deleted", "back"]:
    seat = (charter := game.charter_with_latecomers) and game.seat_in(charter)
    is_struck = _is_among(game, await asyncio.to_thread(struck_out, home))
    is_sound = bool(charter) and not game.is_damaged

    def rows() -> list[Row]:
        strike = ("Put it back", "in the tally") if is_struck else ("Strike it out", "of the tally")
        # Scripts choose by number, so the newer rows stand after Back.
        offered = [
            (resumes, Row("resume", "Resume it")),
            (game.log_bytes, Row("verify", "Check it", "that every shuffle and move was fair")),
            (is_sound, Row("replay", "Replay it", "with the cards face up")),
            (is_sound and seat, Row("review", "Review it", "your costliest decisions")),
            (True, Row(BACK, "Back")),
            (game.is_finished, Row("strike", *strike)),
            (is_sound, Row("page", "Save its page", "to keep, or to send to a friend")),
            (True, Row("delete", "Delete it…")),
        ]
        return [row for can_work, row in offered if can_work]

    chooser = Chooser(game.title, f"{when(game)}, {about(game)}.", rows)
    while (answer := await chooser.ask(front)) not in (BACK, "resume"):
        page: list[Line] | None = None
        try:
            if answer == "delete":
                if await confirm(front, "Delete this game", _loss(game)):
                    await asyncio.to_thread(delete_game, game.folder)
                    return "deleted"
            elif answer == "strike" and game.charter:
                await asyncio.to_thread(strike_out, home, game.charter.hash.hex(), not is_struck)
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
    return "back" if answer == BACK else "resume"


def _loss(game: SavedGame) -> str:
    if game.is_finished:
        return "Deleting it can't be undone. Its log goes, and it no longer counts in the tally."
    if not game.resumable:
        return "Deleting it can't be undone. Its log goes, with any seat that you had in it."
    if game.charter and len(game.charter.machines(game.charter.seats)) == 1:
        return "Deleting it can't be undone. Your seat goes, so the game can never be resumed."
    return "Deleting it can't be undone. Your seat goes, so the others must go on without you."


def _tell(front: Front, waiting: Chooser, text: str) -> None:
    waiting.dialogue.tell(text)
    front.changed()
