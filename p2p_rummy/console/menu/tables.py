"""The first menu, with the tables nearby, and waiting for a table that was named."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from p2p_rummy.console.front.front import Front
from p2p_rummy.console.menu.chooser import BACK, Chooser, Quit, keeping_their_numbers, row_of
from p2p_rummy.console.menu.name import remember_name
from p2p_rummy.errors import NetworkError
from p2p_rummy.node.plans import FindTable, JoinTable, Learn, LookBack, Options, Plan, Resume
from p2p_rummy.player.questions.question import Choice
from p2p_rummy.store.saved import SavedGame, of_latest_game
from p2p_rummy.text import clean, listing

if TYPE_CHECKING:
    from p2p_rummy.net.directory import Listing

_MAX_UNFINISHED_SHOWN = 3


class _Offer(NamedTuple):
    row: Choice
    plan: JoinTable | Resume


def joining(table: "Listing", watch: bool, late: bool = False) -> JoinTable:
    return JoinTable(table.advert.id, table.advert.link, table.addresses, watch, late)


def _about(table: "Listing") -> str:
    status = "" if table.advert.open and not table.advert.private else f" ({table.status})"
    return f"{table.rules}, {listing(table.players)}{status}"


def _visit(table: "Listing", watch: bool, late: bool = False) -> _Offer:
    row = row_of(f"{'Watch' if watch else 'Join'} {table.name}", _about(table), table.advert.id)
    return _Offer(row, joining(table, watch, late))


def _resume(game: SavedGame) -> _Offer:
    row = row_of(f"Resume {game.title}", f"{game.rules}, {listing(game.players)}", game.folder.name)
    return _Offer(row, Resume(game.folder.name))


def _dealing_in(table: "Listing", about: str) -> list[_Offer]:
    row = row_of("Ask to be dealt in", about, f"late {table.advert.id}")
    return [_Offer(row, joining(table, watch=False, late=True))] if table.advert.started else []


def _seat_at(table: "Listing", games: Iterable[SavedGame], name: str) -> SavedGame | None:
    """The seat that this person has had in the game that the table is playing."""
    seats = of_latest_game([game for game in games if _may_be_at(table, game)])
    return next((game for game in seats if game.can_rejoin and game.is_seat_of(name)), None)


def _may_be_at(table: "Listing", game: SavedGame) -> bool:
    """An advert has no charter's hash, but it may show that its id now stands for another game."""
    advert = table.advert
    if game.id != advert.id:
        return False
    founders = game.charter.names if game.charter else ()
    return not founders or (not advert.open and advert.players[: len(founders)] == founders)


def _offers(table: "Listing", seat: SavedGame | None) -> list[_Offer]:
    """The ways to this table, for someone who has had that seat at it."""
    if seat and seat.charter and not seat.charter.is_living:
        return [_visit(table, watch=True) if seat.is_finished else _resume(seat)]
    if seat and seat.status == "unfinished":
        return [_resume(seat), *_dealing_in(table, f"if {table.name} went on without you")]
    if table.advert.open:
        return [_visit(table, watch=False)]
    if seat and (again := _dealing_in(table, f"again, at {table.name}")):
        return again
    return [_visit(table, watch=True), *_dealing_in(table, f"at {table.name}")]


def _rows(offers: Iterable[_Offer]) -> list[Choice]:
    return list({offer.row.command: offer.row for offer in offers}.values())


def _chosen(offers: Sequence[_Offer], answer: str) -> JoinTable | Resume | None:
    return next((offer.plan for offer in offers if offer.row.command == answer), None)


def _at_a_glance(game: SavedGame) -> str:
    """The first menu does not wait for the referee, so it names no winner who is in doubt."""
    return game.status if game.may_be_contested else game.outcome


async def menu(front: Front, options: Options, news: str) -> Plan | None:
    """What the person wants to do, or None if they only changed their name. Raises Quit."""
    from p2p_rummy.net.directory import Directory

    games = options.home.games()
    saved_seats = (game for game in games if game.resumable)
    unfinished = [game for game in saved_seats if not game.is_finished][:_MAX_UNFINISHED_SHOWN]
    last = next((game for game in games if game.status != "unfinished"), None)
    past = (
        [
            row_of("Past games", f"last: {_at_a_glance(last)}. Check, replay, review", "past"),
            row_of("Tally", "games and wins for each person", "tally"),
        ]
        if last
        else []
    )
    async with Directory(options.interface, front.changed) as directory:

        def offers() -> tuple[list[_Offer], list[_Offer]]:
            """The tables that have a place for this person, and the others."""
            first: list[_Offer] = []
            later: list[_Offer] = []
            for table in directory.tables:
                seat = _seat_at(table, games, options.name)
                (first if seat or table.advert.open else later).extend(_offers(table, seat))
            return [*first, *map(_resume, unfinished)], later

        def choices() -> list[Choice]:
            first, later = offers()
            return [
                *_rows(first),
                row_of("New table", "for friends on this network", "new"),
                row_of("Play the computer", "on your own", "solo"),
                *_rows(later),
                *past,
                row_of("Learn to play", "a guided hand of each game", "learn"),
                row_of("Join by address", "if a friend's table does not show here", "address"),
                row_of("Change my name", "", "name"),
                row_of("Quit", "", "quit"),
            ]

        def notes() -> list[str]:
            looking = "Looking for tables nearby. They appear here as they open."
            if directory.stays_empty:
                looking = "No table yet. If a friend has one open, run: p2p-rummy doctor"
            told = [news, *directory.problems, "" if directory.tables else looking]
            return list(filter(None, told))

        rows = choices if front.full_screen else keeping_their_numbers(choices)
        answer = await Chooser("Tables", f"Hello, {options.name}.", rows, notes=notes).ask(front)
        plan = _chosen([offer for part in offers() for offer in part], answer)
    if plan:
        return plan
    if answer == "quit":
        raise Quit
    if answer in ("new", "solo"):
        from p2p_rummy.console.menu.form import Form

        return await Form(front, options, solo=answer == "solo").fill_in()
    if answer in ("past", "tally"):
        return LookBack(answer == "tally")
    if answer == "learn":
        return Learn()
    if answer == "address":
        return await _ask_address(front)
    if answer == "name":
        await remember_name(front, otherwise=options.name)
    return None


async def _ask_address(front: Front) -> FindTable | None:
    from p2p_rummy.net.addresses import read_address

    text = "Type the address that your friend's lobby shows, such as 192.168.1.20:47800."
    while (typed := await Chooser("Join by address", text, typed=True).ask(front)) != BACK:
        try:
            return FindTable(str(read_address(typed) or typed.strip()), watch=False)
        except NetworkError as error:
            text = str(error)
    return None


async def find(front: Front, plan: FindTable, options: Options) -> JoinTable | Resume | None:
    """None if the person goes back. Raises Quit."""
    from p2p_rummy.net.directory import Directory
    from p2p_rummy.net.search import if_it_does_not_show, search

    which = f"'{clean(plan.wanted, 60)}'" if plan.wanted else "a table"
    advice = if_it_does_not_show(plan.wanted)
    games = options.home.games()
    undecided = front.interactive and not plan.watch and not plan.late

    def ways_to(tables: Iterable["Listing"]) -> list[_Offer]:
        if not undecided:
            return [_visit(table, plan.watch, plan.late) for table in tables]
        return [way for t in tables for way in _offers(t, _seat_at(t, games, options.name))]

    async with Directory(options.interface, front.changed) as directory:
        # A table that is named is found whether or not it has a place.
        any_table = plan.watch or (plan.late and not plan.wanted)

        def meanwhile() -> list[_Offer]:
            """The games in progress, for someone who waits for any table to open."""
            shown = undecided and not plan.wanted
            return ways_to(t for t in directory.tables if shown and t.advert.started)

        def rows() -> list[Choice]:
            return _rows(meanwhile())

        waiting = Chooser(
            "Looking",
            f"Waiting for {which}.",
            rows if front.full_screen else keeping_their_numbers(rows),
            notes=lambda: [*directory.problems, advice],
        )
        searching = asyncio.create_task(search(directory, plan.wanted, any_table, front.changed))
        front.show(waiting)
        try:
            either: list[asyncio.Future[Any]] = [searching, waiting.answer]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            searching.cancel()
        if waiting.answer.done():
            return _chosen(meanwhile(), await waiting.ask(front))
    tables = searching.result()
    ways = ways_to(tables)
    if len(tables) == 1 and (tables[0].advert.open or not undecided):
        return joining(tables[0], plan.watch, plan.late)
    begun = "That game has begun." if tables[0].advert.started else "That table is full."
    text = "Which table?" if len(tables) > 1 else begun
    return _chosen(ways, await Chooser("Tables", text, lambda: _rows(ways)).ask(front))
