"""One machine's whole stay at a table, from the lobby on: the peer, its bots and its folder.

It is plain blocking code. The node runs it in one worker thread, so proofs never hold up a screen.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from p2p_rummy.bots.levels import LEVELS
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.node.plans import Options
from p2p_rummy.peer.addresses import Whereabouts, with_found, with_reported
from p2p_rummy.peer.bots import Driver
from p2p_rummy.peer.effects import Effects, Notice
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.lobby.guest import Guest
from p2p_rummy.peer.lobby.opener import Lobby
from p2p_rummy.peer.messages import Advert, OtherVersion, unpack
from p2p_rummy.peer.snapshot import Moment, Snapshot
from p2p_rummy.peer.sync.presence import OUT_OF_REACH_S
from p2p_rummy.peer.table import Table
from p2p_rummy.rules.moves import Move
from p2p_rummy.store.game import GameFolder, Stored

TICK_S = 0.5


def epoch() -> int:
    return time.time_ns() // 1000


class Sitting:
    def __init__(
        self, table: str, keyring: Keyring, folder: GameFolder, options: Options, online: bool
    ) -> None:
        self.id, self.keyring, self.folder = table, keyring, folder
        self.options, self.online = options, online
        self.effects = Effects()
        self.lobby: Lobby | Guest | None = None
        self.table: Table | None = None
        self.stored = Stored(None, None, [])
        self.resumed = False
        self.peers: Whereabouts = {}
        self.look_at: tuple[str, ...] = ()  # where the person says that one of them will be
        self.addresses: tuple[str, ...] = ()
        self.title = ""  # for the opener's mDNS record
        self.sign: Advert | None = None
        self._driver = Driver({}, 0.0)
        self._told_of_version = False

    def hear(self, link: bytes, frame: bytes, now: float) -> None:
        """An empty frame says that a route to the link is up."""
        if not frame:
            if self.table:
                self.table.linked(link, now)
            elif isinstance(self.lobby, Guest):
                self.lobby.linked(link)
            return
        try:
            message = unpack(frame)
        except Malformed as error:
            if isinstance(error, OtherVersion) and not self._told_of_version:
                self._told_of_version = True
                self.effects.notices.append(Notice("alert", str(error)))
            return
        if peer := self.table or self.lobby:
            peer.receive(link, message, now)
            self._begin(now)

    def found(self, link: bytes, address: str) -> None:
        self._remember(with_found(self.peers, link, address))

    def advance(self, now: float) -> float:
        """Do one piece of work. Returns when the next is due."""
        if self.look_at and isinstance(self.lobby, Guest) and not self.lobby.roster:
            self.lobby.heard_at = now  # the friend who has the log may resume much later
        if self.lobby:
            self.lobby.is_ready |= self.options.autoplay or not self.online
            self.lobby.advance(now)
            self.sign = self.lobby.sign() if isinstance(self.lobby, Lobby) else None
        self._begin(now)
        if not self.table:
            return now + TICK_S
        self.table.addresses = self.addresses
        if self.table.state.ended:
            self.sign = None  # a finished game leaves the list of tables
        if self.table.advance(now):
            return now
        return min(self._driver.act(self.table, now) or now + TICK_S, now + TICK_S)

    def flush(self, send: Callable[[bytes, bytes], None]) -> Snapshot:
        effects = self.effects.take()
        effects.perform(self.folder, send)
        if effects.keep_seat and self.peers:
            self.folder.keep_peers(self.peers)  # with no mDNS, the only way back to the table
        snapshot = Snapshot(
            self.id,
            self.folder.log,
            address=self.addresses[0] if self.addresses else "",
            notices=tuple(effects.notices),
        )
        if self.table:
            self._remember(with_reported(self.peers, self.table.presence.pings))
            return _at_table(snapshot, self.table, effects)
        return _in_lobby(snapshot, self.lobby, self.keyring.link) if self.lobby else snapshot

    # What a person can do

    def set_ready(self, ready: bool) -> None:
        if self.lobby:
            self.lobby.is_ready = ready
        elif self.table and self.table.seats and ready:
            self.table.ready(min(self.table.seats))

    def play(self, moves: Sequence[Move], step: int) -> None:
        if self.table:
            self.table.play(min(self.table.seats), moves, step)

    def say(self, text: str) -> None:
        if peer := self.table or self.lobby:
            peer.say(text, time.monotonic())

    def give_up_on(self, seats: Sequence[int]) -> None:
        if self.table:
            self.table.give_up_on(seats)

    def answer_knock(self, link: bytes, yes: bool) -> None:
        if (peer := self.table or self.lobby) and not isinstance(peer, Guest):
            peer.door.answer(link, yes)

    def send_away(self, link: bytes) -> None:
        if isinstance(self.lobby, Lobby):
            self.lobby.send_away(link)

    def leave_for_good(self) -> None:
        if self.table:
            self.table.leave()

    def leave_lobby(self) -> list[tuple[bytes, bytes]]:
        """The frames that tell a lobby that this machine is going. None of them is signed."""
        self.effects.take()
        if self.lobby:
            self.lobby.leave()
        return self.effects.sends

    def _begin(self, now: float) -> None:
        header = self.lobby.header if self.lobby else self.stored.header
        if self.table or not header:
            return
        journal = self.stored.journal if self.resumed else None
        table = Table(header, self.keyring, self.effects, now, epoch(), self.stored.steps, journal)
        if isinstance(self.lobby, Lobby):
            table.door = self.lobby.door
        if self.options.autoplay:
            table.give_up_after_s = self.options.give_up_after_s
        level = self.options.level or (self.folder.seat.level if self.folder.seat else "")
        bots = [s for s in table.seats if self.options.autoplay or header.charter.player(s).bot]
        make = LEVELS.get(level, LEVELS["steady"])
        self._driver = Driver({seat: make() for seat in bots}, self.options.pace_s)
        self.table, self.lobby, self.sign = table, None, table.sign()
        self.stored = Stored(None, None, [])

    def _remember(self, peers: Whereabouts) -> None:
        if peers != self.peers:
            self.peers = peers
            self.folder.keep_peers(peers)


def _in_lobby(snapshot: Snapshot, lobby: Lobby | Guest, link: bytes) -> Snapshot:
    seats = lobby.roster.charter.seats_on(link) if lobby.roster else ()
    snapshot = replace(
        snapshot, roster=lobby.roster, seat=min(seats, default=0), is_ready=lobby.is_ready
    )
    if isinstance(lobby, Lobby):
        return replace(snapshot, knocks=lobby.door.knocks(time.monotonic()))
    silent = time.monotonic() - lobby.heard_at
    seconds = int(silent) if silent > OUT_OF_REACH_S else 0
    return replace(snapshot, knocking=lobby.knocking, opener_silent_s=seconds)


def _at_table(snapshot: Snapshot, table: Table, effects: Effects) -> Snapshot:
    state, number = table.state, min(table.seats, default=0)
    seat = table.seats.get(number)
    pings = {other: table.presence.ping_of(other) for other in state.seats}
    done = state.ended or table.leaving
    return replace(
        snapshot,
        seat=number,
        knocks=table.door.knocks(time.monotonic()),
        state=state,
        moments=tuple(
            Moment(old, new, seat.view(new) if seat else None) for old, new in effects.steps
        ),
        view=seat.view(state) if seat else None,
        asked=number in table.asked,
        missing=tuple(table.missing),
        awaited=() if done else tuple(table.recall.awaited),
        giving_up=frozenset(table.presence.consent),
        others_giving_up=frozenset(other for other, ping in pings.items() if ping and ping.give_up),
        voting=bool(table.voting.lock or table.ledger.evidence.seats),
        done=done,
        settled=done and (not table.playing or table.is_settled(time.monotonic())),
    )
