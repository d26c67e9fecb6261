"""The lists of saved games: those that have been played, and those that can be resumed."""

import asyncio
from collections.abc import Callable, Sequence

from p2p_rummy.node.plans import Resume
from p2p_rummy.player.evening.chooser import BACK, BACK_ROW, Chooser, Row, told_apart
from p2p_rummy.player.evening.past_game import about, look_at, struck_out, when
from p2p_rummy.player.evening.summaries import wait_for_audits
from p2p_rummy.player.evening.tallying import browse_the_tally
from p2p_rummy.player.front import Front
from p2p_rummy.store.home import Home
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as

_GAMES_A_PAGE = 12


async def past_games(front: Front, home: Home) -> None:
    text = say_as("a saved game", "Choose one to check, replay or review.")
    rows = [Row("tally", say("Tally"), say("wins, average scores and head-to-head"))]
    await _browse(front, home, say("Past games"), text, lambda game: game.log_bytes > 0, rows)


async def unfinished_games(front: Front, home: Home) -> Resume | None:
    def fits(game: SavedGame) -> bool:
        return game.status == "unfinished"

    text = say_as("a saved game", "Choose one to resume or delete it.")
    return await _browse(front, home, say("Unfinished games"), text, fits, resumes=True)


async def _browse(
    front: Front,
    home: Home,
    title: Part,
    text: Part,
    fits: Callable[[SavedGame], bool],
    others: Sequence[Row] = (),
    resumes: bool = False,
) -> Resume | None:
    """Show the games that fit, a page at a time, until the person leaves or none is left."""
    games, first, chosen = await asyncio.to_thread(home.games), 0, ""
    while games := list(filter(fits, games)):
        first -= _GAMES_A_PAGE if first >= len(games) else 0
        shown = games[first : first + _GAMES_A_PAGE]
        if not await wait_for_audits(front, title, shown):
            break
        if not all(map(fits, shown)):  # An audit has found one of them to be finished.
            continue
        struck = await asyncio.to_thread(struck_out, home)
        named = enumerate(zip(shown, told_apart(map(when, shown)), strict=True), first)
        rows = [Row(f"game-{at}", name, about(game, struck)) for at, (game, name) in named]
        rows += [Row("earlier", say("Earlier games"))] * (first + len(shown) < len(games))
        rows += [Row("newer", say("Newer games"))] * (first > 0)
        chooser = Chooser(title, text, [*rows, *others, BACK_ROW].copy)
        chooser.chosen = chosen
        if (chosen := await chooser.ask(front)) == BACK:
            break
        if chosen == "tally":
            await browse_the_tally(front, home)
        elif chosen in ("earlier", "newer"):
            first += _GAMES_A_PAGE if chosen == "earlier" else -_GAMES_A_PAGE
        else:
            game = shown[chooser.cursor]
            match await look_at(front, home, game, resumes):
                case "resume":
                    return Resume(game.folder.name)
                case "deleted":
                    games.remove(game)
    return None
