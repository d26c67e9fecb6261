"""The ways to take a place at a table: open one, join or watch one, or resume."""

import secrets
import time
from contextlib import suppress
from dataclasses import replace

from p2p_rummy.bots.levels import BOT_NAMES
from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Charter, table_id
from p2p_rummy.node.plans import JoinTable, NewTable, Options, Resume
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.lobby.guest import Guest
from p2p_rummy.peer.lobby.opener import Lobby
from p2p_rummy.peer.machine import Sitting, epoch
from p2p_rummy.store.game import GameFolder, InUse, SeatFile
from p2p_rummy.text import MAX_TITLE_CHARS, clean, same_name


def take_place(errand: NewTable | JoinTable | Resume, options: Options) -> Sitting:
    if isinstance(errand, NewTable):
        return _open_table(errand, replace(options, level=errand.level or options.level))
    if isinstance(errand, JoinTable):
        return _join_table(errand, options)
    return _resume_game(errand, options)


def _sitting(
    table: str | None, options: Options, *, watch: bool = False, solo: bool = False
) -> Sitting:
    options.home.prepare()
    keyring = Keyring(secrets.token_bytes(32))
    table = table or table_id(keyring.link)
    level = options.level or "steady"
    seat = SeatFile(table=table, name=options.name, seed=keyring.seed, level=level, solo=solo)
    folder = GameFolder(options.home.folder_for(table, keyring.link), None if watch else seat)
    return Sitting(table, keyring, folder, options, online=not solo)


def _open_table(plan: NewTable, options: Options) -> Sitting:
    plan.check()
    sitting = _sitting(None, options, solo=plan.solo)
    bots = [name for name in (f"{n}-bot" for n in BOT_NAMES) if not same_name(name, options.name)]
    names = enumerate([options.name, *bots[: plan.bots]])
    players = tuple(sitting.keyring.player(local, name) for local, name in names)
    sitting.title = clean(plan.name, MAX_TITLE_CHARS) or f"{options.name}'s table"
    draft = Charter(1, sitting.title, plan.rules, plan.hands, plan.private, players)
    sitting.lobby = Lobby(
        draft, plan.players, sitting.keyring, sitting.effects, epoch(), plan.after
    )
    return sitting


def _join_table(errand: JoinTable, options: Options) -> Sitting:
    sitting = _sitting(errand.table, options, watch=errand.watch)
    sitting.peers = {errand.link: errand.addresses}
    sitting.lobby = _guest(sitting, options.name, errand.watch)
    return sitting


def _resume_game(errand: Resume, options: Options) -> Sitting:
    """The latest unfinished game that fits."""
    wanted = errand.wanted
    games = [game for game in options.home.games() if game.resumable]
    fitting = [g for g in games if not wanted or g.answers_to(wanted) or g.folder.name == wanted]
    if not fitting:
        which = f" called '{clean(wanted, 60)}'" if wanted else ""
        raise RummyError(
            f"There is no unfinished game{which} in {options.home.path}. "
            "'p2p-rummy games' lists your games, and 'p2p-rummy new' starts one."
        )
    # Two people may share a home, so a table can have two seats here. A name tells them apart.
    seats = [game for game in fitting if game.id == fitting[0].id]
    seats.sort(key=lambda game: not game.is_seat_of(options.name))
    while len(seats) > 1 and not seats[0].is_seat_of(options.name):
        with suppress(InUse):
            return _resume(GameFolder.reopen(seats.pop(0).folder), options, errand)
    return _resume(GameFolder.reopen(seats[0].folder), options, errand)


def _resume(folder: GameFolder, options: Options, errand: Resume) -> Sitting:
    seat = folder.seat
    assert seat is not None
    sitting = Sitting(seat.table, Keyring(seat.seed), folder, options, online=not seat.solo)
    try:
        if errand.at and seat.solo:
            raise RummyError(
                "That game is against the computer, so there is nobody to look for. Leave out "
                "--at, or name another of the tables that 'p2p-rummy games' lists."
            )
        sitting.stored = folder.load(errand.repair)
        if not sitting.stored.header and seat.solo:
            raise RummyError("That game stopped before its first deal. Start another.")
    except RummyError:
        folder.close(forget_seat=False)
        raise
    sitting.resumed = True
    sitting.peers, sitting.look_at = folder.peers(), errand.at
    if not sitting.stored.header:
        # It signed the charter and then stopped. If the game began, any player has the rest.
        sitting.lobby = _guest(sitting, seat.name, watch=False)
    return sitting


def _guest(sitting: Sitting, name: str, watch: bool) -> Guest:
    now = time.monotonic()
    return Guest(sitting.id, name, watch, sitting.keyring, sitting.effects, now, epoch())
