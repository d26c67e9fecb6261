"""From a plan to a node: fresh keys and a folder, or those of a saved game."""

import math
import secrets
import time
from contextlib import suppress
from pathlib import Path

from p2p_rummy.bots.levels import BOT_NAMES, LEVELS
from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Charter, table_id
from p2p_rummy.log.encoding import VERSION
from p2p_rummy.node.endpoint import Endpoint
from p2p_rummy.node.plans import JoinTable, NewTable, Options, Resume
from p2p_rummy.node.pump import Node
from p2p_rummy.peer.addresses import AddressBook
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.machine import Arrival, Automation, Joining, Machine, Opening, Resuming
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.game import GameFolder, InUse, SeatFile
from p2p_rummy.store.people import own_identity
from p2p_rummy.store.saved import of_latest_game
from p2p_rummy.text import MAX_TITLE_CHARS, clean, same_name


def take_place(plan: NewTable | JoinTable | Resume, options: Options) -> Node:
    """It may take a second or two, since a saved game is checked from its first line."""
    if isinstance(plan, Resume):
        return _resume_game(plan, options)
    options.home.prepare()
    if isinstance(plan, JoinTable) and plan.late and (former := _former_seat(plan, options)):
        return _resume(
            GameFolder.reopen(former), options, Resume(None, False, plan.addresses, True)
        )
    keyring = Keyring(secrets.token_bytes(32), own_identity(options.home))
    if isinstance(plan, JoinTable):
        folder = _new_folder(plan.table, keyring, options, options.level, solo=False)
        arrival = Joining(plan.table, options.name, plan.watch, plan.late)
        return _node(arrival, keyring, folder, options, {plan.link: plan.addresses})
    plan.check()
    level = plan.level or options.level
    folder = _new_folder(table_id(keyring.link), keyring, options, level, plan.solo)
    opening = Opening(_draft(plan, options.name, keyring), plan.players, plan.after)
    return _node(opening, keyring, folder, options, {})


def _draft(plan: NewTable, name: str, keyring: Keyring) -> Charter:
    bots = [bot for bot in (f"{n}-bot" for n in BOT_NAMES) if not same_name(bot, name)]
    players = tuple(
        keyring.player(local, name, table_id(keyring.link))
        for local, name in enumerate([name, *bots[: plan.bots]])
    )
    title = clean(plan.name, MAX_TITLE_CHARS) or f"{name}'s table"
    return Charter(VERSION, title, plan.rules, plan.hands, plan.private, players)


def _new_folder(
    table: str, keyring: Keyring, options: Options, level: str | None, solo: bool
) -> GameFolder:
    name, seed = options.name, keyring.seed
    seat = SeatFile(table=table, name=name, seed=seed, level=level or "steady", solo=solo)
    return GameFolder(options.home.folder_for(table, keyring.link), seat)


def _former_seat(plan: JoinTable, options: Options) -> Path | None:
    """Someone who has had a seat at this table comes back to it, and not as a stranger."""
    seats = of_latest_game(options.home.games(plan.table))
    return next((s.folder for s in seats if s.can_rejoin and s.is_seat_of(options.name)), None)


def _resume_game(plan: Resume, options: Options) -> Node:
    """Take a seat again in the latest game that fits.

    That may be a finished game whose seat is still saved: the others may lack its last signature.
    """
    wanted = plan.wanted
    games = [
        game for game in options.home.games() if game.resumable or (plan.rejoin and game.can_rejoin)
    ]
    fitting = [g for g in games if not wanted or g.answers_to(wanted) or g.folder.name == wanted]
    if not fitting:
        which = f" called '{clean(wanted, 60)}'" if wanted else ""
        left = any(game.can_rejoin and not game.resumable for game in options.home.games())
        hint = "If a table has gone on without you, add --rejoin. " if left else ""
        raise RummyError(
            f"There is no unfinished game{which} in {options.home.path}. {hint}"
            "'p2p-rummy games' lists your games, and 'p2p-rummy new' starts one."
        )
    # Two people may share a home, so a table can have two seats here. A name tells them apart.
    seats = of_latest_game(fitting)
    seats.sort(key=lambda game: not game.is_seat_of(options.name))
    while len(seats) > 1 and not seats[0].is_seat_of(options.name):
        with suppress(InUse):
            return _resume(GameFolder.reopen(seats.pop(0).folder), options, plan)
    return _resume(GameFolder.reopen(seats[0].folder), options, plan)


def _resume(folder: GameFolder, options: Options, plan: Resume) -> Node:
    seat = folder.seat
    try:
        if plan.at and seat.solo:
            raise RummyError(
                "That game is against the computer, so there is nobody to look for. Leave out "
                "--at, or name another of the tables that 'p2p-rummy games' lists."
            )
        stored = folder.load(plan.repair)
        if not stored.header and seat.solo:
            raise RummyError("That game stopped before its first deal. Start another.")
    except RummyError:
        folder.close()
        raise
    try:
        keyring = Keyring(seat.seed, own_identity(options.home))
    except StorageError:
        keyring = Keyring(seat.seed)  # a seat that is in the log has been vouched for already
    # A latecomer whose log does not show their seat may have been stopped while asking for it.
    seated = stored.steps and stored.steps.referee.state.charter.seats_on(keyring.link)
    asks = plan.rejoin or bool(seat.late and not seated)
    arrival = Resuming(seat.table, seat.name, stored, bool(plan.at), asks)
    return _node(arrival, keyring, folder, options, folder.peers(), plan.at)


def _node(
    arrival: Arrival,
    keyring: Keyring,
    folder: GameFolder,
    options: Options,
    peers: AddressBook,
    look_at: tuple[str, ...] = (),
) -> Node:
    seat = folder.seat
    level = options.level if isinstance(arrival, Resuming) and options.level else seat.level
    automation = Automation(
        level if level in LEVELS else "steady",
        options.pace_s,
        seat.solo,
        options.autoplay,
        options.give_up_after_s if options.autoplay else math.inf,
        options.let_in,
    )
    epoch = time.time_ns() // 1000
    machine = Machine(arrival, keyring, automation, peers, time.monotonic(), epoch)
    listens = not (isinstance(arrival, Joining) and arrival.watch)  # a watcher only dials
    endpoint = Endpoint(keyring, options.interface, options.port, listens, look_at)
    return Node(machine, folder, options.home, None if seat.solo else endpoint)
