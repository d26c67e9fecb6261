"""The ways to take a place at a table: open one, join or watch one, or resume."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass

from p2p_rummy.bots.levels import BOT_NAMES
from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Charter, table_id
from p2p_rummy.node.sitting import Options, Sitting, epoch
from p2p_rummy.peer.guest import Guest
from p2p_rummy.peer.identity import Identity
from p2p_rummy.peer.lobby import Lobby
from p2p_rummy.rules.ruleset import Rules, check_table, table_sizes
from p2p_rummy.rules.scoring import MAX_HANDS
from p2p_rummy.store.game import GameFolder, InUse, SeatFile
from p2p_rummy.text import MAX_TITLE_CHARS, clean, count, same_name


@dataclass(frozen=True)
class NewTable:
    rules: Rules
    players: int = 0  # all seats; 0 for however many come
    bots: int = 0
    hands: int = MAX_HANDS
    name: str = ""
    private: bool = False
    solo: bool = False
    after: str = ""  # the table of which this is the return match

    def check(self) -> None:
        if self.players and self.bots >= self.players:
            raise RummyError(
                f"{count(self.bots, 'bot')} and you don't fit {self.players} seats. "
                "Raise --players, which counts the bots too."
            )
        if self.solo or self.players:
            check_table(self.rules, self.players or self.bots + 1)
        elif self.bots >= table_sizes(self.rules)[-1]:
            check_table(self.rules, self.bots + 1)


@dataclass(frozen=True)
class FindTable:
    wanted: str | None
    watch: bool


@dataclass(frozen=True)
class Resume:
    wanted: str | None
    repair: bool = False


Errand = NewTable | FindTable | Resume


def _sitting(
    table: str | None, options: Options, *, watch: bool = False, solo: bool = False
) -> Sitting:
    options.home.prepare()
    identity = Identity(secrets.token_bytes(32))
    table = table or table_id(identity.link)
    level = options.level or "steady"
    seat = SeatFile(table=table, name=options.name, seed=identity.seed, level=level, solo=solo)
    folder = GameFolder(options.home.folder_for(table, identity.link), None if watch else seat)
    return Sitting(table, identity, folder, options, online=not solo)


def open_table(plan: NewTable, options: Options) -> Sitting:
    plan.check()
    sitting = _sitting(None, options, solo=plan.solo)
    bots = [name for name in (f"{n}-bot" for n in BOT_NAMES) if not same_name(name, options.name)]
    names = enumerate([options.name, *bots[: plan.bots]])
    players = tuple(sitting.identity.player(local, name) for local, name in names)
    sitting.title = clean(plan.name, MAX_TITLE_CHARS) or f"{options.name}'s table"
    draft = Charter(1, sitting.title, plan.rules, plan.hands, plan.private, players)
    sitting.lobby = Lobby(
        draft, plan.players, sitting.identity, sitting.effects, epoch(), plan.after
    )
    return sitting


def join_table(
    table: str, link: bytes, addresses: tuple[str, ...], options: Options, watch: bool
) -> Sitting:
    sitting = _sitting(table, options, watch=watch)
    sitting.peers = {link: addresses}
    sitting.lobby = _guest(sitting, options.name, watch)
    return sitting


def resume_game(errand: Resume, options: Options) -> Sitting:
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
            return _resume(GameFolder.reopen(seats.pop(0).folder), options, errand.repair)
    return _resume(GameFolder.reopen(seats[0].folder), options, errand.repair)


def _resume(folder: GameFolder, options: Options, repair: bool) -> Sitting:
    seat = folder.seat
    assert seat is not None
    sitting = Sitting(seat.table, Identity(seat.seed), folder, options, online=not seat.solo)
    try:
        sitting.stored = folder.load(repair)
        if not sitting.stored.header and seat.solo:
            raise RummyError("That game stopped before its first deal. Start another.")
    except RummyError:
        folder.close(forget_seat=False)
        raise
    sitting.peers = folder.peers()
    if not sitting.stored.header:
        # It signed the charter and then stopped. If the game began, any player has the rest.
        sitting.lobby = _guest(sitting, seat.name, watch=False)
    return sitting


def _guest(sitting: Sitting, name: str, watch: bool) -> Guest:
    now = time.monotonic()
    return Guest(sitting.id, name, watch, sitting.identity, sitting.effects, now, epoch())
