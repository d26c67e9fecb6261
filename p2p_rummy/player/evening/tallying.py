"""The tally, by game and by date, and the question whether two names are one person's."""

import asyncio
from datetime import date, timedelta
from functools import partial

from msgspec.structs import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.player.front import Front
from p2p_rummy.player.lines import Line, line, styled
from p2p_rummy.report.tally import Wanted, tally_of
from p2p_rummy.report.tally_words import sections
from p2p_rummy.rules.keys.form import Setting
from p2p_rummy.store.home import Home
from p2p_rummy.store.record import Namesakes, settle_names


async def tally_page(home: Home, wanted: Wanted = Wanted()) -> list[Line]:  # noqa: B008
    """Return the page of the tally.

    The counting is done in a thread, since the referee may have to go over a doubtful game.
    """
    try:
        totals = await asyncio.to_thread(tally_of, home, wanted)
    except RummyError as error:
        return [line(str(error))]
    since = f" since {wanted.since:%d %b %Y}" if wanted.since else ""
    page = [styled(f"Tally{wanted.rules and f' of {wanted.rules}'}{since}", "title")]
    for heading, lines in sections(totals).items():
        page += [[], *filter(None, [styled(heading, "title")]), *map(line, lines)]
    return page


async def browse_the_tally(front: Front, home: Home) -> None:
    """Show the whole tally, over a form with which it can be narrowed."""
    for names in (await asyncio.to_thread(tally_of, home)).open_names:
        await ask_about(front, home, names)
    today, chosen = date.today(), dict[str, object](rules="", since=None)
    games = {"": "all"} | {game.rules: game.rules for game in home.games() if game.is_finished}
    days = {
        None: "the beginning",
        today.replace(month=1, day=1): "New Year",
        today - timedelta(30): "a month ago",
        today - timedelta(7): "a week ago",
        today - timedelta(1): "yesterday",
    }

    def rows() -> list[Setting | Row]:
        return [
            Row("show", "Show the tally"),
            Setting("rules", "Game", games, chosen["rules"], partial(chosen.__setitem__, "rules")),
            Setting("since", "Since", days, chosen["since"], partial(chosen.__setitem__, "since")),
            Row(BACK, "Back"),
        ]

    form, answer = FormPage(front, "Tally", "Choose which games count.", rows, tuple), "show"
    while answer != BACK:
        since = chosen["since"]
        wanted = Wanted(str(chosen["rules"]), since if isinstance(since, date) else None)
        form.dialogue.show(await tally_page(home, wanted))
        answer = await form.ask(front)


async def ask_about(front: Front, home: Home, names: Namesakes) -> None:
    """Ask whether two names are one person's, and keep the answer. A script is never asked."""
    if front.manners.scripted:
        return
    text = f"{names.first} and {names.second} play with one key. Are they the same person?"
    rows = [
        Row("no", "No", "keep their games apart"),
        Row("yes", "Yes", "count their games together"),
        Row(BACK, "Ask me later"),
    ]
    if (answer := await Chooser("One person?", text, rows.copy).ask(front)) != BACK:
        settle_names(home, replace(names, is_one_person=answer == "yes"))
