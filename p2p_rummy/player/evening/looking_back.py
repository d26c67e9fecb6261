"""What can be done with a game's log: the check, the replay and the page to keep.

Each of the three may show scenes of its own. It returns the page that its caller is to show
afterwards, which may be empty, or the reason why it could not be done.
"""

import asyncio
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TypeVar

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK_ROW, Chooser, Download
from p2p_rummy.player.evening.replay import Replay, load_frames
from p2p_rummy.player.front import Front
from p2p_rummy.report.account import VERDICTS, account
from p2p_rummy.report.page import render
from p2p_rummy.report.verify import examine_and_record
from p2p_rummy.store.downloads import save_download
from p2p_rummy.store.files import shown
from p2p_rummy.store.home import Home
from p2p_rummy.words.lines import Part, line, styled
from p2p_rummy.words.messages import say, say_as
from p2p_rummy.words.sheets import Sheet

T = TypeVar("T")


async def check_game(front: Front, home: Home, log: Path) -> list[Part | Sheet]:
    try:
        return await _meanwhile(front, say_as("a game's log", "Check"), lambda: _verdict(log)) or []
    except RummyError as error:
        return [error.fact]


async def replay_game(front: Front, home: Home, log: Path) -> list[Part | Sheet]:
    try:
        loaded = await _meanwhile(front, say("Replay"), lambda: load_frames(log))
    except RummyError as error:
        return [error.fact]
    if loaded:
        await Replay(*loaded, front).run()
    return []


async def save_game_page(front: Front, home: Home, log: Path) -> list[Part | Sheet]:
    """Write the page on this computer. A guest is given it to download instead."""
    try:
        if not (page := await _meanwhile(front, say("Save the page"), lambda: _page(log))):
            return []
        if not home.is_lent:
            path = shown(await asyncio.to_thread(save_download, page.name, page.text))
            return [say("The page is saved. It opens in any browser:"), path]
    except RummyError as error:
        return [error.fact]
    text = say("Download the page to keep it on this device. It opens in any browser.")
    offer = Chooser(say("Save the page"), text, [BACK_ROW].copy)
    offer.download = page
    await offer.ask(front)
    return []


def going_through_the_log(title: Part) -> Chooser:
    return Chooser(title, say("One moment: going through the log."))


async def _meanwhile(front: Front, title: Part, work: Callable[[], T]) -> T | None:
    """Do the work in a thread. Return None if the person goes back before it is done."""
    return (await going_through_the_log(title).ask_during(front, asyncio.to_thread(work)))[1]


def _verdict(log: Path) -> list[Part | Sheet]:
    finding, record = examine_and_record([log], keep_hands=False)
    told = [row for block in account(finding, record, None) for row in ("", block)]
    return [line(styled(line(VERDICTS[finding.verdict], ": "), "title"), finding.reason), *told]


def _page(log: Path) -> Download:
    finding, record = examine_and_record([log], keep_hands=True)
    if finding.verdict == "unreadable":
        raise RummyError(finding.reason)
    played = time.localtime(log.stat().st_mtime)
    page = render(finding, record, None, date(*played[:3]))
    return Download(time.strftime("rummy-%Y-%m-%d-%H%M.html", played), page)
