"""Ballots in progress, the votes on them, and the lock that a yes puts on its voter.

A poll is a ballot with the votes that this machine has seen on it. It is complete once the ballot
is valid and every voter has said yes. It stays alive until a voter says no, or until this machine
makes it void by going back to its head to start afresh.

The lock is not stored, but worked out from the polls. On each head, a machine is locked to the
highest attempt that it has backed and that is still alive. So when that poll dies, the lock returns
to an earlier one.

Any seat can make up ballots without end, so each poll is charged to a sponsor with a limited
allowance. The sponsor is the proposer. Once that allowance is spent, it is the proposer together
with a seat that backed the ballot, so that a flood can't hide a poll that has locked someone.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from p2p_rummy.log.entries import Ballot, Item, Step, Vote
from p2p_rummy.peer.messages import bundle_digest

# A sponsor may bring ballots of this many bytes in a game. Each ballot counts as at least the
# smaller figure.
_BYTES_PER_SPONSOR, _LEAST_BYTES = 16 * 1024 * 1024, 32 * 1024
_ATTEMPTS_PER_SEAT_OUT = 2**32

Sponsor = tuple[int, ...]  # A sponsor is a proposer, or a proposer and a seat that backed it.


def attempt_limit(seats_out: int) -> int:
    """Return the bound below which a ballot that removes this many seats must keep its attempt.

    The bound grows with the seats removed, so a wider ballot can always outrank a narrower one.
    """
    return _ATTEMPTS_PER_SEAT_OUT * seats_out or _ATTEMPTS_PER_SEAT_OUT // 2


class Poll:
    def __init__(
        self, ballot: Ballot, voters: tuple[int, ...], valid: bool, has_majority: bool
    ) -> None:
        # A ballot that calls nobody absent needs no majority, and counts as having one.
        self.has_majority = has_majority
        self.ballot, self.id, self.voters, self.valid = ballot, ballot.id, voters, valid
        self.leads_to = Step((ballot,)).hash
        self.yes: dict[int, Vote] = {}
        self.no: dict[int, Vote] = {}
        # A poll is void once this machine has gone back to its head, to start afresh from there.
        self.void = False
        self._digest = 0, b""  # The digest is cached, with the number of votes it covers.

    @property
    def alive(self) -> bool:
        return not self.no and not self.void

    @property
    def complete(self) -> bool:
        return self.valid and len(self.yes) == len(self.voters)

    @property
    def silent(self) -> list[int]:
        return [seat for seat in self.voters if seat not in self.yes and seat not in self.no]

    @property
    def step(self) -> Step:
        return Step((self.ballot, *(self.yes[seat] for seat in sorted(self.yes))))

    @property
    def items(self) -> tuple[Item, ...]:
        """A ballot always travels with its votes, which are all that vouches for it."""
        return (*self.step.lines, *(self.no[seat] for seat in sorted(self.no)))

    @property
    def digest(self) -> bytes:
        """A status names the poll by this digest of its items.

        Every status lists it, so it is worked out again only when a vote has been added.
        """
        if self._digest[0] != (votes := len(self.yes) + len(self.no)):
            self._digest = votes, bundle_digest(self.items)
        return self._digest[1]


class KnownPolls:
    """`KnownPolls` shows the polls to a part that only reads them."""

    def __init__(self) -> None:
        self._polls: dict[bytes, Poll] = {}
        self._by_head: dict[bytes, list[Poll]] = {}
        self._opened: Counter[Sponsor] = Counter()

    def __iter__(self) -> Iterator[Poll]:
        return iter(list(self._polls.values()))

    def get(self, ballot_id: bytes) -> Poll | None:
        return self._polls.get(ballot_id)

    def on(self, head: bytes) -> list[Poll]:
        """Return the polls on this head, from the lowest attempt to the highest."""
        return self._by_head.get(head, [])

    def has_room(self, sponsor: Sponsor) -> bool:
        return self._opened[sponsor] < _BYTES_PER_SPONSOR

    def has_room_to_spare(self, sponsor: Sponsor) -> bool:
        return self._opened[sponsor] < _BYTES_PER_SPONSOR // 2

    def backed(self, head: bytes, seats: Collection[int]) -> list[Poll]:
        """Return the polls on this head to which one of these seats said yes."""
        return [poll for poll in self.on(head) if any(seat in poll.yes for seat in seats)]

    def lock(self, head: bytes, seats: Collection[int]) -> Poll | None:
        """Return the poll to which these seats are locked on this head, if there is one.

        Its ballot is the only step that they may now apply there.
        """
        if head not in self._by_head:
            return None
        return next((poll for poll in reversed(self.backed(head, seats)) if poll.alive), None)


class Polls(KnownPolls):
    def open(self, poll: Poll, size: int, sponsor: Sponsor) -> None:
        self._polls[poll.id], head = poll, poll.ballot.prev
        self._by_head[head] = sorted([*self.on(head), poll], key=lambda p: p.ballot.attempt)
        self._opened[sponsor] += max(size, _LEAST_BYTES)

    def renew_allowance(self, seat: int) -> None:
        """Forget what has been spent in this seat's name, since it has a new key."""
        self._opened = Counter({who: n for who, n in self._opened.items() if seat not in who})

    def discard(self, ballot_id: bytes) -> None:
        if poll := self._polls.pop(ballot_id, None):
            self._by_head[poll.ballot.prev] = [
                p for p in self.on(poll.ballot.prev) if p is not poll
            ]

    def make_void(self, head: bytes, seats: Collection[int]) -> None:
        """Make void the polls on this head that are complete, or that these seats have backed.

        This machine is going back to the head, and must not follow the same ballots from it again.
        """
        for poll in self.on(head):
            poll.void = poll.complete or any(seat in poll.yes for seat in seats)
