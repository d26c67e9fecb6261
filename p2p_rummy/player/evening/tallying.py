"""The tally, by game and by date, and the question whether two names are one person's."""

import asyncio
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial
from typing import Any

from msgspec.structs import replace

from p2p_rummy.player.evening.chooser import BACK, BACK_ROW, Chooser, Row
from p2p_rummy.player.evening.form_page import FormPage
from p2p_rummy.player.evening.summaries import telling_progress, wait_for_audits
from p2p_rummy.player.front import Front
from p2p_rummy.report.tally import Tally, Wanted, tally_of
from p2p_rummy.report.tally_words import notes, sheets, title
from p2p_rummy.store.auditor import audit_all
from p2p_rummy.store.home import Home
from p2p_rummy.store.record import Namesakes, settle_names
from p2p_rummy.words.house.form import Setting
from p2p_rummy.words.lines import Part, styled
from p2p_rummy.words.messages import say, say_as
from p2p_rummy.words.sheets import Sheet


async def tally_page(home: Home, tell: Callable[[Part], None]) -> list[Part | Sheet]:
    """Return the page of the whole tally. `tell` hears of any logs that must be audited first."""
    games = await asyncio.to_thread(home.games)
    await audit_all(games, telling_progress(tell, at_each=False))
    return _page(await asyncio.to_thread(tally_of, home, games))


def _page(totals: Tally) -> list[Part | Sheet]:
    page: list[Part | Sheet] = [styled(title(totals), "title")]
    for sheet in sheets(totals):
        page += ["", sheet]
    under = list(notes(totals))
    return [*page, "", *under] if under else page


async def browse_the_tally(front: Front, home: Home) -> None:
    """Show the whole tally, over a form with which it can be narrowed."""
    saved = await asyncio.to_thread(home.games)
    if not await wait_for_audits(front, say("Tally"), saved):
        return
    totals = await asyncio.to_thread(tally_of, home, saved)
    for names in totals.open_names:
        await ask_about(front, home, names)
    if totals.open_names:
        totals = await asyncio.to_thread(tally_of, home, saved)
    today, chosen = date.today(), dict[str, object](rules="", since=None)
    games: dict[str, Part] = {"": say_as("games", "all")}
    games |= {rules: rules for rules in totals.rules}
    days = {
        None: say_as("Since", "the beginning"),
        today.replace(month=1, day=1): say_as("Since", "New Year"),
        today - timedelta(30): say_as("Since", "a month ago"),
        today - timedelta(7): say_as("Since", "a week ago"),
        today - timedelta(1): say_as("Since", "yesterday"),
    }

    def setting(key: str, asks: Part, offers: Mapping[Any, Part]) -> Setting:
        return Setting(key, asks, offers, chosen[key], partial(chosen.__setitem__, key))

    def rows() -> list[Setting | Row]:
        asked = setting("rules", say("Game"), games), setting("since", say("Since"), days)
        return [Row("show", say("Show the tally")), *asked, BACK_ROW]

    form = FormPage(front, say("Tally"), say("Choose which games count."), rows, tuple)
    form.dialogue.show(_page(totals))
    while await form.ask(front) != BACK:
        since = chosen["since"]
        wanted = Wanted(str(chosen["rules"]), since if isinstance(since, date) else None)
        form.dialogue.show(_page(await asyncio.to_thread(tally_of, home, saved, wanted)))


async def ask_about(front: Front, home: Home, names: Namesakes) -> None:
    """Ask whether two names are one person's, and keep the answer. A script is never asked."""
    if front.manners.scripted:
        return
    text = say(
        "{first} and {second} play with one key. Are they the same person?",
        first=names.first,
        second=names.second,
    )
    rows = [
        Row("no", say("No"), say("keep their games apart")),
        Row("yes", say("Yes"), say("count their games together")),
        Row(BACK, say("Ask me later")),
    ]
    if (answer := await Chooser(say("One person?"), text, rows.copy).ask(front)) != BACK:
        await asyncio.to_thread(settle_names, home, replace(names, is_one_person=answer == "yes"))
