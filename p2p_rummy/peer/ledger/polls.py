"""Ballots in progress, the votes on them, and the lock that a yes puts on its voter."""

from collections import Counter
from collections.abc import Collection, Iterator

from p2p_rummy.log.entries import Ballot, Item, Step, Vote
from p2p_rummy.peer.messages import bundle_digest

# What one sponsor may bring in a game, where each ballot counts as at least the smaller figure.
_BYTES_PER_SPONSOR, _LEAST_BYTES = 16 * 1024 * 1024, 32 * 1024
_ATTEMPTS_PER_SEAT_OUT = 2**32

Sponsor = tuple[int, ...]  # a proposer, or a proposer and a seat that backed it


def attempt_limit(seats_out: int) -> int:
    """It grows with the seats out, so a wider ballot can always outrank a narrower one."""
    return _ATTEMPTS_PER_SEAT_OUT * seats_out or _ATTEMPTS_PER_SEAT_OUT // 2


class Poll:
    def __init__(
        self, ballot: Ballot, voters: tuple[int, ...], valid: bool, has_majority: bool
    ) -> None:
        self.has_majority = has_majority  # It needs none if it calls nobody absent.
        self.ballot, self.id, self.voters, self.valid = ballot, ballot.id, voters, valid
        self.leads_to = Step((ballot,)).hash
        self.yes: dict[int, Vote] = {}
        self.no: dict[int, Vote] = {}
        self.void = False  # this machine went back from the head that it led to
        self._digest = 0, b""  # and of how many votes

    @property
    def alive(self) -> bool:
        return not self.no and not self.void

    @property
    def complete(self) -> bool:
        return self.valid and len(self.yes) == len(self.voters)

    @property
    def silent(self) -> list[int]:
        return [seat for seat in self.voters if seat not in self.yes and seat not in self.no]

    def has_both(self, vote: Vote) -> bool:
        """Whether it holds a yes and a no from this vote's seat, on this vote's ballot."""
        return vote.ballot == self.id and vote.seat in self.yes and vote.seat in self.no

    @property
    def step(self) -> Step:
        return Step((self.ballot, *(self.yes[seat] for seat in sorted(self.yes))))

    @property
    def items(self) -> tuple[Item, ...]:
        """A ballot always travels with its votes, which are all that vouches for it."""
        return (*self.step.lines, *(self.no[seat] for seat in sorted(self.no)))

    @property
    def digest(self) -> bytes:
        """That of its items. Every status lists it, so it is worked out once for each vote."""
        if self._digest[0] != (votes := len(self.yes) + len(self.no)):
            self._digest = votes, bundle_digest(self.items)
        return self._digest[1]


class KnownPolls:
    """This is how the polls look to a part that only reads them."""

    def __init__(self) -> None:
        self._polls: dict[bytes, Poll] = {}
        self._by_head: dict[bytes, list[Poll]] = {}
        self._opened: Counter[Sponsor] = Counter()

    def __iter__(self) -> Iterator[Poll]:
        return iter(list(self._polls.values()))

    def get(self, ballot_id: bytes) -> Poll | None:
        return self._polls.get(ballot_id)

    def on(self, head: bytes) -> list[Poll]:
        """From the lowest attempt to the highest."""
        return self._by_head.get(head, [])

    def has_room(self, sponsor: Sponsor) -> bool:
        return self._opened[sponsor] < _BYTES_PER_SPONSOR

    def has_room_to_spare(self, sponsor: Sponsor) -> bool:
        return self._opened[sponsor] < _BYTES_PER_SPONSOR // 2

    def backed(self, head: bytes, seats: Collection[int]) -> list[Poll]:
        """Those on this head to which one of these seats said yes."""
        return [poll for poll in self.on(head) if any(seat in poll.yes for seat in seats)]

    def lock(self, head: bytes, seats: Collection[int]) -> Poll | None:
        """The only step that these seats may now apply on this head, if they are bound to one."""
        if head not in self._by_head:
            return None
        return next((poll for poll in reversed(self.backed(head, seats)) if poll.alive), None)


class Polls(KnownPolls):
    def open(self, poll: Poll, size: int, sponsor: Sponsor) -> None:
        self._polls[poll.id], head = poll, poll.ballot.prev
        self._by_head[head] = sorted([*self.on(head), poll], key=lambda p: p.ballot.attempt)
        self._opened[sponsor] += max(size, _LEAST_BYTES)

    def discard(self, ballot_id: bytes) -> None:
        if poll := self._polls.pop(ballot_id, None):
            self._by_head[poll.ballot.prev] = [
                p for p in self.on(poll.ballot.prev) if p is not poll
            ]

    def make_void(self, head: bytes, seats: Collection[int]) -> None:
        """This machine goes back to the head, and must not follow the same ballots from it."""
        for poll in self.on(head):
            poll.void = poll.complete or any(seat in poll.yes for seat in seats)
