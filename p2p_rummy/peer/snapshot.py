"""What a console, or --autoplay, is told after each piece of work. All of it is immutable."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.state import State
from p2p_rummy.peer.addresses import AddressBook
from p2p_rummy.peer.ballots.applicants import Applicant
from p2p_rummy.peer.ballots.motions import Motion
from p2p_rummy.peer.effects import Notice
from p2p_rummy.peer.knocks import Knock
from p2p_rummy.peer.messages import Advert, Roster
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.rules.position import Event
from p2p_rummy.rules.view import View


class Moment(NamedTuple):
    """One step of the log, and what the person's seat could see after it."""

    before: State
    after: State
    view: View | None = None

    @property
    def dealt(self) -> bool:
        return self.before.position is None and self.after.position is not None

    @property
    def scored(self) -> bool:
        return self.after.standing.hands > self.before.standing.hands

    @property
    def events(self) -> tuple[Event, ...]:
        position = self.after.last_hand if self.scored else self.after.position
        seen = len(self.before.position.history) if self.before.position else 0
        return position.history[seen:] if position else ()


class Snapshot(Struct, frozen=True):
    table: str
    now: float  # on the clock of every other time in it
    address: str = ""  # for a friend to type
    offline: bool = False  # there is no network by which one could come
    seat: int = 0  # the person's; 0 for a watcher, and until the opener has seated them
    knocks: tuple[Knock, ...] = ()
    notices: tuple[Notice, ...] = ()
    is_away: bool = False  # the person has stepped away
    level: str = ""  # of this machine's bots
    solo: bool = False
    handled: int = 0  # how many requests it takes account of
    stopped: bool = False  # after a Quit: this is the last
    turned_away: RummyError | None = None  # why this machine must stop: this is the last too

    # For the network
    title: str = ""  # of the table, if this machine opened it
    advert: Advert | None = None
    peers: AddressBook = {}

    # In the lobby
    roster: Roster | None = None
    is_ready: bool = False
    knocking: bool = False
    outdated: tuple[str, ...] = ()  # for the opener: whose programs hold the table to version 1
    opener_silent_s: int = 0  # once the opener is out of reach

    # Once play has begun
    state: State | None = None
    view: View | None = None
    is_seated: bool = False  # the person is in the game, and the others are known to agree
    asked: bool = False
    moments: tuple[Moment, ...] = ()
    missing: tuple[Missing, ...] = ()
    awaited: tuple[int, ...] = ()  # the seats that may hold a signature that was lost here
    giving_up: frozenset[int] = frozenset()  # whom this machine would go on without
    others_giving_up: frozenset[int] = frozenset()  # the seats that would go on without someone
    voting: bool = False
    catching_up: bool = False  # it has no seat in `state`, and the table is far ahead of that
    motions: tuple[Motion, ...] = ()  # to end or to pause, that someone has proposed
    applicants: tuple[Applicant, ...] = ()
    applying: str = ""  # the name under which this machine asks to be dealt in
    is_welcome: bool = False  # all have said yes to that
    paused: bool = False  # the table has stopped for the night
    unaware: tuple[int, ...] = ()  # the seats that are not known to have heard of one's own pause
    sitting_out: bool = False  # the person has asked to, and too few have heard that yet
    here: tuple[int, ...] = ()  # the seats that are back from it
    muted: bool = False  # the watchers are
    away: frozenset[int] = frozenset()  # the seats whose people have stepped away
    standing_in: bool = False  # a bot is playing the person's seat
    seconds_left: float | None = None  # of their turn
    dropped_by_some: bool = False  # another machine would go on without this one
    done: bool = False  # the game has ended, or this machine's seats have left it

    def repeats(self, earlier: "Snapshot") -> bool:
        """Whether it tells nothing that the earlier one did not."""
        same_place = self.state is earlier.state and not self.moments and not self.notices
        old = replace(earlier, now=self.now, view=self.view, moments=(), notices=())
        return same_place and self == old

    @property
    def charter(self) -> Charter | None:
        return self.state.charter if self.state else self.roster.charter if self.roster else None
