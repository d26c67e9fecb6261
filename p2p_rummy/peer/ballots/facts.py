"""What a machine knows at one moment. It is all that a vote or a choice of branch may go by."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import NamedTuple

from p2p_rummy.log.entries import Application, Departure
from p2p_rummy.log.state import State
from p2p_rummy.peer.ledger.chain import History
from p2p_rummy.peer.ledger.polls import KnownPolls, Poll
from p2p_rummy.peer.messages import Ping


class Facts(NamedTuple):
    """They are gathered afresh for each decision, and nothing changes while it is made."""

    # What has been signed
    state: State
    history: History
    owing: Sequence[int]  # The open step still lacks the entries of these seats.
    polls: KnownPolls
    must_go: Set[int]  # These seats have said goodbye or have cheated.
    twins: Mapping[bytes, Mapping[int, Departure]]  # They go by head, latest first, and by seat.

    # This machine
    own_seats: Sequence[int]  # It has had these. The person's is the first.
    has_gone_back: bool  # It has cut its log at some time in this game.
    is_rejoining: bool  # It has come back, and takes the others' word that they went on.
    awaited: Sequence[int]  # It has restarted, and these seats may hold a signature that it lost.

    # The others
    reachable: Set[int]  # These seats, its own among them, have been heard in the last seconds.
    pings: Mapping[int, Ping]  # Each of them that is on another machine has its latest here.

    @property
    def playing(self) -> list[int]:
        """These of its own seats are still in the game."""
        return [seat for seat in self.own_seats if seat in self.state.seats]

    @property
    def lock(self) -> Poll | None:
        """It has said yes to this ballot, and may apply no other step on this head."""
        return self.polls.lock(self.state.head, self.own_seats)

    @property
    def backed(self) -> list[Poll]:
        """It has said yes to these ballots on this head."""
        return self.polls.backed(self.state.head, self.own_seats)

    @property
    def unrefused(self) -> list[Poll]:
        """Of those, these have had no "no", and so may yet be applied."""
        return [poll for poll in self.backed if not poll.no]


class Stance(NamedTuple):
    """This is what a machine and its person would have a ballot do."""

    proofs: Mapping[int, Departure]  # It holds this evidence, by seat.
    absent: Set[int]  # The person would go on without these seats.
    welcome: Collection[str]  # The person has said yes to these applicants' motions.
    may_end: bool  # The person would end the game, and nobody who is coming back objects.
    all_would_end: bool
    to_admit: Application | None  # All have said yes to this, and it is signed for this head.
