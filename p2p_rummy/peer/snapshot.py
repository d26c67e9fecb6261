"""What a console, or --autoplay, is told after each piece of work. All of it is immutable."""

import math
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.facts import Fact
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.state import State
from p2p_rummy.peer.addresses import AddressBook
from p2p_rummy.peer.ballots.applicants import Applicant
from p2p_rummy.peer.ballots.motions import Motion
from p2p_rummy.peer.knocks import Knock
from p2p_rummy.peer.messages import Advert, Roster
from p2p_rummy.peer.notices import Notice
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.rules.events import Event
from p2p_rummy.rules.view import View


class Moment(NamedTuple):
    """A moment is one step of the log, with what the person's seat could see after it."""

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
    now: float  # Every other time in the snapshot is on the same clock as this.
    address: str = ""  # A friend can type this address to join.
    over_vpn: tuple[str, ...] = ()  # A friend on the same VPN can type one of these.
    offline: Fact | str = ""  # why this machine has no network
    # This is the person's seat. It is 0 for a watcher, and until the opener has seated them.
    seat: int = 0
    knocks: tuple[Knock, ...] = ()
    notices: tuple[Notice, ...] = ()
    is_away: bool = False  # The person has stepped away.
    level: str = ""  # This machine's bots play at this level.
    solo: bool = False
    handled: int = 0  # The snapshot takes account of this many requests.
    stopped: bool = False  # The machine has stopped after a `Quit`, so this snapshot is the last.
    # The machine must stop for this reason, so this snapshot is the last.
    turned_away: RummyError | None = None

    # These fields are for the network.
    title: str = ""  # The table has this name. It is given only if this machine opened the table.
    advert: Advert | None = None
    peers: AddressBook = {}

    # These fields are for the lobby.
    roster: Roster | None = None
    is_ready: bool = False
    knocking: bool = False
    expected: tuple[str, ...] = ()  # The deal waits for these people, who have not sat down.
    opener_silent_s: int = 0  # The opener has been silent this long. It is 0 while within reach.

    # These fields are set once play has begun.
    state: State | None = None
    view: View | None = None
    is_seated: bool = False  # The person is in the game, and the others are known to agree.
    asked: bool = False
    moments: tuple[Moment, ...] = ()
    missing: tuple[Missing, ...] = ()
    stood_since: float = math.inf  # The log has not moved since then.
    awaited: tuple[int, ...] = ()  # These seats may hold a signature that was lost here.
    giving_up: frozenset[int] = frozenset()  # This machine would go on without these seats.
    others_giving_up: frozenset[int] = frozenset()  # These seats would go on without someone.
    gone_on: frozenset[int] = frozenset()  # They play on elsewhere, without this machine.
    is_left_behind: bool = False  # So many have gone on that this machine could follow them.
    hurrying: frozenset[int] = frozenset()  # The person has asked for these seats' stand-ins.
    is_slow: bool = False  # The person has thought for so long that the others may soon go on.
    hurried_by: tuple[int, ...] = ()  # The stand-in is about to play, because they have asked.
    voting: bool = False
    catching_up: bool = False  # This machine has no seat in `state`, and the table is far ahead.
    motions: tuple[Motion, ...] = ()  # Someone has proposed these motions to end or to pause.
    applicants: tuple[Applicant, ...] = ()
    applying: str = ""  # This machine asks to be dealt in under this name.
    barred: Fact | None = None  # why the person, who has no seat in the game, could not be dealt in
    may_sit_out: bool = False
    # The people in these seats have not yet said yes to this machine's application.
    yet_to_welcome: tuple[int, ...] = ()
    again: frozenset[int] = frozenset()  # Once the game is over, these seats would like another.
    paused: bool = False  # The table has stopped for the night.
    unaware: tuple[int, ...] = ()  # These seats are not known to have heard of the person's pause.
    sitting_out: bool = False  # The person has asked to sit out, and too few have heard that yet.
    here: tuple[int, ...] = ()  # These seats are back from the pause.
    muted: bool = False  # The watchers are muted.
    away: frozenset[int] = frozenset()  # The people in these seats have stepped away.
    # These seats are lent, and their phones are locked or out of reach. This may be one of them.
    not_looking: frozenset[int] = frozenset()
    standing_in: bool = False  # A bot is playing the person's seat.
    seconds_left: float | None = None  # This much is left of the person's turn, if it is timed.
    dropped_by_some: bool = False  # Another machine would go on without this one.
    done: bool = False  # The game has ended, or this machine's seats have left it.

    def repeats(self, earlier: "Snapshot") -> bool:
        """Tell whether this snapshot says nothing that the earlier one did not."""
        same_place = self.state is earlier.state and not self.moments and not self.notices
        old = replace(earlier, now=self.now, view=self.view, moments=(), notices=())
        return same_place and self == old

    @property
    def charter(self) -> Charter | None:
        return self.state.charter if self.state else self.roster.charter if self.roster else None
