"""From a plan to a node: fresh keys and a folder, or those of a saved game."""

import math
import secrets
import time
from contextlib import ExitStack
from pathlib import Path

from p2p_rummy.bots.levels import BOT_NAMES, LEVELS
from p2p_rummy.crypto.once import sharing
from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Charter, table_id
from p2p_rummy.log.encoding import VERSION
from p2p_rummy.node.endpoint import Endpoint
from p2p_rummy.node.plans import JoinTable, NewTable, Options, Resume
from p2p_rummy.node.pump import Node
from p2p_rummy.node.worker import Worker
from p2p_rummy.peer.addresses import AddressBook
from p2p_rummy.peer.keyring import Keyring, Loan
from p2p_rummy.peer.machine import Arrival, Automation, Gathering, Joining, Machine, Resuming
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.game import GameFolder, SeatFile
from p2p_rummy.store.people import lasting_secret, own_identity
from p2p_rummy.text import MAX_TITLE_CHARS, clean, same_name
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.shell import CommandLine
from p2p_rummy.words.viewer import viewer


def _keyring(seed: bytes, options: Options) -> Keyring:
    lender = options.lender
    loan = Loan(lender.name, lasting_secret(lender.home)) if lender else None
    return Keyring(seed, (lasting_secret if options.lends else own_identity)(options.home), loan)


def _sharing_checks(options: Options) -> ExitStack:
    """The seats of a lender's process check each thing once between them, until this is closed."""
    stack = ExitStack()
    if options.lends or options.lender:
        stack.enter_context(sharing())
    return stack


def join_table(plan: JoinTable, options: Options) -> Node:
    keyring = _keyring(secrets.token_bytes(32), options)
    folder = _new_folder(plan.table, keyring, options, options.level, solo=False)
    arrival = Joining(plan.table, options.name, plan.watch, plan.late)
    return _node(arrival, keyring, folder, options, {plan.link: plan.addresses})


def open_table(plan: NewTable, options: Options) -> Node:
    plan.check()
    keyring = _keyring(secrets.token_bytes(32), options)
    level = plan.level or options.level
    folder = _new_folder(table_id(keyring.link), keyring, options, level, plan.solo)
    opening = Gathering(
        _draft(plan, options.name, keyring), plan.players, plan.after, plan.expected
    )
    return _node(opening, keyring, folder, options, {})


def _draft(plan: NewTable, name: str, keyring: Keyring) -> Charter:
    bots = [bot for bot in (f"{n}-bot" for n in BOT_NAMES) if not same_name(bot, name)]
    players = tuple(
        keyring.player(local, name, table_id(keyring.link))
        for local, name in enumerate([name, *bots[: plan.bots]])
    )
    usual = as_text(say("{name}'s table", name=clean(name)))
    title = clean(plan.name, MAX_TITLE_CHARS) or clean(usual, MAX_TITLE_CHARS)
    return Charter(VERSION, title, plan.rules, plan.hands, plan.private, players)


def _new_folder(
    table: str, keyring: Keyring, options: Options, level: str | None, solo: bool
) -> GameFolder:
    name, seed = options.name, keyring.seed
    seat = SeatFile(table=table, name=name, seed=seed, level=level or "steady", solo=solo)
    return GameFolder(options.home.folder_for(table, keyring.link), seat)


def resume_seat(path: Path, plan: Resume, options: Options) -> Node:
    with _sharing_checks(options):
        return _resume(GameFolder.reopen(path), plan, options)


def _resume(folder: GameFolder, plan: Resume, options: Options) -> Node:
    seat = folder.seat
    try:
        if plan.at and seat.solo:
            cause = say("That game is against the computer, so there is nobody to look for.")
            cure = say(
                "Leave out --at, or name another of the tables that '{command}' lists.",
                command=CommandLine("games"),
            )
            raise RummyError(sentences(cause, viewer().types and cure))
        stored = folder.load(plan.repair)
        if not stored.header and seat.solo:
            raise RummyError(say("That game stopped before its first deal. Start another."))
    except RummyError:
        folder.close()
        raise
    try:
        keyring = _keyring(seat.seed, options)
    except StorageError:
        keyring = Keyring(seat.seed)  # A seat that is in the log has been vouched for already.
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

    def build(arrival: Arrival, peers: AddressBook) -> Machine:
        epoch = time.time_ns() // 1000
        return Machine(arrival, keyring, automation, peers, time.monotonic(), epoch)

    worker = Worker(build, arrival, peers, folder, options.home)
    listens = not (isinstance(arrival, Joining) and arrival.watch)  # A watcher only dials.
    endpoint = Endpoint(keyring, options.interface, options.port, listens, look_at)
    return Node(worker, None if seat.solo else endpoint, _sharing_checks(options))
