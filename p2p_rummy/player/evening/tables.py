"""The first menu, with the tables nearby, and waiting for a table that was named."""

import asyncio
from collections.abc import Iterable
from typing import TYPE_CHECKING

from p2p_rummy.node.plans import FindTable, JoinTable, Learn, LookBack, Options, Plan, Resume
from p2p_rummy.player.evening.address import ask_address, known_addresses
from p2p_rummy.player.evening.chooser import Chooser, Quitting, Row, with_lasting_numbers
from p2p_rummy.player.evening.lending import Lending
from p2p_rummy.player.evening.name import remember_name
from p2p_rummy.player.evening.offers import (
    Offer,
    joining,
    plan_for,
    resuming_each,
    rows_of,
    seat_at,
    visiting,
    ways_to,
)
from p2p_rummy.player.front import Front
from p2p_rummy.started import PROGRAM
from p2p_rummy.store.auditor import auditing
from p2p_rummy.store.people import own_fingerprint
from p2p_rummy.store.record import Namesakes
from p2p_rummy.store.rulebook import Rulebook
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.text import clean, same_name
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as, sentences

if TYPE_CHECKING:
    from p2p_rummy.net.directory import Listing

_MAX_UNFINISHED_SHOWN = 3
_ADDRESS = Row("address", say("Join by address"), say("if a friend's table does not show here"))
_LEND = Row("lend", say("Lend seats to phones"), say("for guests who have no laptop"))
_UNFINISHED = Row("unfinished", say("Unfinished games"), say("resume or delete any of them"))
_SAVED_RULES = Row("saved", say("Saved rules"), say("rename or delete your house rules"))
_SETTINGS = Row("settings", say("Settings"), say("colours, the bell, sorting"))
_NAME, _QUIT = Row("name", say("Change my name")), Row("quit", say("Quit"))
_LOOKING = say("Looking for tables nearby. They appear here as they open.")
_DOCTOR = f"{PROGRAM} doctor"  # no words
_STILL_NONE = Tailored(
    say("No table yet. If a friend has one open, run: {command}", command=_DOCTOR),
    to_a_guest=_LOOKING,
    on_a_page=say("No table yet. If a friend has one open, try Join by address."),
)


async def menu(
    front: Front, options: Options, news: Part, lending: Lending | None = None
) -> Plan | None:
    """Show the first menu, and return what the person wants to do.

    Return None if the menu is to be shown again, as after a change of name. Raise Quitting if they
    quit.
    """
    from p2p_rummy.net.directory import Directory

    games = await asyncio.to_thread(options.home.games)
    # Only a game whose seat is saved can be unfinished, so the menu names none but these.
    seatless = next((game for game in games if not game.resumable), None)
    named = [game for game in games if game.resumable or game is seatless]

    def unfinished() -> list[SavedGame]:
        return [game for game in named if game.status == "unfinished"]

    def past() -> list[Row]:
        if not (last := next((game for game in named if game.status != "unfinished"), None)):
            return []
        # Translators: {outcome} is how the last game ended, such as "Ann won".
        about = say("last: {outcome}. Check, replay, review", outcome=last.outcome)
        return [
            Row("past", say("Past games"), about),
            Row("tally", say("Tally"), say("wins, average scores and head-to-head")),
        ]

    rulebook = Rulebook(options.home)
    stored = [_SETTINGS] if rulebook.is_empty else [_SAVED_RULES, _SETTINGS]
    last_rows = [_ADDRESS, _NAME, *[_LEND] * bool(lending), *stored, _QUIT]
    # A guest names no address for the lender's computer to call, and has no program to quit.
    last_rows = [_NAME, *stored] if options.lender else last_rows
    async with (
        Directory(options.interface, front.changed) as directory,
        auditing(named, front.changed),
    ):
        visits, damage = await asyncio.to_thread(known_addresses, options.home)
        directory.look_at([visit.address for visit in visits])

        def offers() -> tuple[list[Offer], list[Offer]]:
            """Return the offers that have a place for this person, and then the other offers."""
            first: list[Offer] = []
            later: list[Offer] = []
            for table in directory.tables:
                seat = seat_at(table, games, options.name)
                (first if seat or table.advert.open else later).extend(
                    ways_to(table, seat, options.name)
                )
            return [*first, *resuming_each(unfinished()[:_MAX_UNFINISHED_SHOWN])], later

        def choices() -> list[Row]:
            first, later = offers()
            return [
                *rows_of(first),
                Row("new", say("New table"), say("for friends on this network")),
                Row("solo", say("Play the computer"), say("on your own")),
                *rows_of(later),
                *[_UNFINISHED] * bool(unfinished()),
                *past(),
                Row("learn", say("Learn to play"), say("a guided hand of each game")),
                *last_rows,
            ]

        def notes() -> list[Part]:
            looking = _STILL_NONE if directory.stays_empty else _LOOKING
            told = [news, damage, *directory.problems, "" if directory.tables else looking]
            return list(filter(None, told))

        rows = with_lasting_numbers(front, choices)
        hello, lender = say("Hello, {name}.", name=options.name), options.lender
        lent = lender and say("You are playing on {name}'s computer.", name=lender.name)
        chooser = Chooser(say("Tables"), sentences(hello, lent), rows, notes)
        chooser.can_go_back, chooser.on_key = False, directory.look_again
        answer = await chooser.ask(front)
        plan = plan_for([offer for part in offers() for offer in part], answer)
    if plan:
        return plan
    if answer == "quit":
        raise Quitting
    if answer in ("new", "solo"):
        from p2p_rummy.player.evening.new_table import NewTableForm

        return await NewTableForm(front, options, solo=answer == "solo").fill_in()
    if answer in ("past", "tally"):
        return LookBack(answer == "tally")
    if answer == "unfinished":
        from p2p_rummy.player.evening.past import unfinished_games

        return await unfinished_games(front, options.home)
    if answer == "saved":
        from p2p_rummy.player.evening.saved_rules import browse_saved_rules

        await browse_saved_rules(front, rulebook)
    if answer == "settings":
        from p2p_rummy.player.evening.settings import change_settings

        await change_settings(front, options.home)
    if answer == "learn":
        return Learn()
    if answer == "address":
        return await ask_address(front, options.home, visits)
    if answer == "lend" and lending:
        await lending.page(front)
    if answer == "name":
        await _change_name(front, options, games)
    return None


async def _change_name(front: Front, options: Options, games: Iterable[SavedGame]) -> None:
    from p2p_rummy.player.evening.tallying import ask_about

    name, key = await remember_name(front, options.name), own_fingerprint(options.home)
    has_played = any(game.is_finished and game.is_seat_of(options.name) for game in games)
    if key and has_played and not same_name(name, options.name):
        await ask_about(front, options.home, Namesakes(key, options.name, name, False))


async def find(front: Front, plan: FindTable, options: Options) -> JoinTable | Resume | None:
    """Wait for the table that is wanted, and return the plan for coming to it.

    Return None if the person goes back. Raise Quitting if they quit.
    """
    from p2p_rummy.net.directory import Directory
    from p2p_rummy.net.search import if_it_does_not_show
    from p2p_rummy.node.finding import find_tables

    text = say("Waiting for a table.")
    if plan.wanted:
        text = say("Waiting for '{table}'.", table=clean(plan.wanted, 60))
    advice = if_it_does_not_show(plan.wanted)
    games = await asyncio.to_thread(options.home.games)
    undecided = not front.manners.scripted and not plan.watch and not plan.late

    def ways_among(tables: Iterable["Listing"]) -> list[Offer]:
        if not undecided:
            return [visiting(table, plan.watch, plan.late) for table in tables]
        name = options.name
        return [way for t in tables for way in ways_to(t, seat_at(t, games, name), name)]

    async with Directory(options.interface, front.changed) as directory:
        # A table that is named is found whether or not it has a place.
        any_table = plan.watch or (plan.late and not plan.wanted)

        def meanwhile() -> list[Offer]:
            """Offer the games in progress to someone who is waiting for any table to open."""
            shown = undecided and not plan.wanted
            return ways_among(t for t in directory.tables if shown and t.advert.started)

        rows = with_lasting_numbers(front, lambda: rows_of(meanwhile()))
        waiting = Chooser(
            say_as("for a table", "Looking"), text, rows, lambda: [*directory.problems, advice]
        )
        waiting.on_key = directory.look_again
        searching = find_tables(directory, options.home, plan.wanted, any_table, front.changed)
        answer, tables = await waiting.ask_during(front, searching)
        if not tables:
            return plan_for(meanwhile(), answer)
    ways = ways_among(tables)
    if len(tables) == 1 and (tables[0].advert.open or not undecided):
        return joining(tables[0], plan.watch, plan.late)
    begun = say("That game has begun.") if tables[0].advert.started else say("That table is full.")
    text = say("Which table?") if len(tables) > 1 else begun
    return plan_for(ways, await Chooser(say("Tables"), text, lambda: rows_of(ways)).ask(front))
