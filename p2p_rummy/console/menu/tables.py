"""The first menu, with the tables nearby, and waiting for a table that was named."""

import asyncio
from typing import TYPE_CHECKING, Any

from p2p_rummy.console.front.front import Front
from p2p_rummy.console.menu.chooser import BACK, Chooser, Quit, row_of
from p2p_rummy.console.menu.name import remember_name
from p2p_rummy.node.plans import FindTable, JoinTable, Options, Plan, Resume
from p2p_rummy.player.questions.question import Choice
from p2p_rummy.text import clean, listing

if TYPE_CHECKING:
    from p2p_rummy.net.directory import Listing

_MAX_UNFINISHED_SHOWN = 3


def _table_choice(table: "Listing") -> Choice:
    action = "Join" if table.advert.open else "Watch"
    status = "" if table.advert.open and not table.advert.private else f" ({table.status})"
    about = f"{table.rules}, {listing(table.players)}{status}"
    return row_of(f"{action} {table.name}", about, table.advert.id)


def joining(table: "Listing", watch: bool) -> JoinTable:
    return JoinTable(table.advert.id, table.advert.link, table.addresses, watch)


async def menu(front: Front, options: Options, news: str) -> Plan | None:
    """What the person wants to do, or None if they only changed their name. Raises Quit."""
    from p2p_rummy.net.directory import Directory

    games = [game for game in options.home.games() if game.resumable][:_MAX_UNFINISHED_SHOWN]
    async with Directory(options.interface, front.changed) as directory:

        def choices() -> list[Choice]:
            tables = [t for t in directory.tables if t.advert.id not in {game.id for game in games}]
            return [
                *(_table_choice(table) for table in tables if table.advert.open),
                *(
                    row_of(f"Resume {g.title}", f"{g.rules}, {listing(g.players)}", g.folder.name)
                    for g in games
                ),
                row_of("New table", "for friends on this network", "new"),
                row_of("Play the computer", "on your own", "solo"),
                *(_table_choice(table) for table in tables if not table.advert.open),
                row_of("Join by address", "if a friend's table does not show here", "address"),
                row_of("Change my name", "", "name"),
                row_of("Quit", "", "quit"),
            ]

        def notes() -> list[str]:
            looking = "Looking for tables nearby. They appear here as they open."
            told = [news, *directory.problems, "" if directory.tables else looking]
            return list(filter(None, told))

        answer = await Chooser("Tables", f"Hello, {options.name}.", choices, notes=notes).ask(front)
        table = next((table for table in directory.tables if table.advert.id == answer), None)
    if table:
        return joining(table, watch=not table.advert.open)
    if answer == "quit":
        raise Quit
    if answer in ("new", "solo"):
        from p2p_rummy.console.menu.form import Form

        return await Form(options, solo=answer == "solo").fill_in(front)
    if answer == "address":
        text = "Type the address that your friend's lobby shows, such as 192.168.1.20:47800."
        address = await Chooser("Join by address", text, typed=True).ask(front)
        return None if address == BACK else FindTable(address.split()[-1], watch=False)
    if answer == "name":
        await remember_name(front)
    return Resume(answer) if any(game.folder.name == answer for game in games) else None


async def find(front: Front, plan: FindTable, options: Options) -> JoinTable | None:
    """None if the person goes back. Raises Quit."""
    from p2p_rummy.net.directory import Directory
    from p2p_rummy.net.search import search

    which = f"'{clean(plan.wanted, 60)}'" if plan.wanted else "a table"
    advice = "If it does not show up, type the address from its lobby, or try 'p2p-rummy doctor'."
    async with Directory(options.interface) as directory:
        waiting = Chooser(
            "Looking", f"Waiting for {which}.", notes=lambda: [*directory.problems, advice]
        )
        searching = asyncio.create_task(search(directory, plan.wanted, plan.watch, front.changed))
        front.show(waiting)
        try:
            either: list[asyncio.Future[Any]] = [searching, waiting.answer]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            searching.cancel()
    if waiting.answer.done():
        await waiting.ask(front)
        return None
    tables = searching.result()
    if len(tables) > 1:
        rows = [_table_choice(table) for table in tables]
        answer = await Chooser("Tables", "Which table?", lambda: rows).ask(front)
        tables = [table for table in tables if table.advert.id == answer]
    return joining(tables[0], plan.watch) if tables else None
