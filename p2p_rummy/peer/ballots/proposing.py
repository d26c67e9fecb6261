"""When this machine proposes a ballot, and under which attempt."""

import math
from itertools import count

from msgspec.structs import replace

from p2p_rummy.log.entries import Ballot, Departure
from p2p_rummy.log.evidence import is_fork
from p2p_rummy.peer.ballots.applicants import Applicants
from p2p_rummy.peer.ballots.motions import END, Motions
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import attempt_limit
from p2p_rummy.peer.sync.presence import Presence

_FIRST_RETRY_S = 0.5  # it doubles, so that a seat that keeps saying no can't wear the proposer out
_QUICK_TRIES = 8  # on earlier heads: in a fast game, an honest voter is often past the head
_STALLED_S = 3.0
_STRIDES = 2**20


class Proposing:
    """`epoch` differs from run to run, and so does the id of a ballot that this one proposes."""

    def __init__(
        self,
        ledger: Ledger,
        presence: Presence,
        motions: Motions,
        applicants: Applicants,
        epoch: int,
    ) -> None:
        self._motions, self._applicants = motions, applicants
        self._ledger, self._polls, self._presence = ledger, ledger.polls, presence
        self._stride = 1 + epoch % _STRIDES
        self._proposed_at = -math.inf

    def next_ballot(self, now: float) -> Ballot | None:
        """The lowest seat that would remain proposes, so honest ballots are rarely rivals."""
        state, draft = self._ledger.state, self._draft()
        if not draft or state.ended:
            return None
        voters = [seat for seat in state.seats if seat not in draft.seats]
        if min(voters, default=0) not in self._ledger.local:
            return None
        if not draft.out and not self._polls.has_room_to_spare((voters[0],)):
            return None  # the rest of its allowance is kept for going on without somebody
        ballot = self._outranking(draft, voters)
        if not ballot or now - self._proposed_at <= self._pause_s(ballot):
            return None
        self._proposed_at = now
        return ballot

    def _draft(self) -> Ballot | None:
        state = self._ledger.state
        if out := self._widened(self._wanted()):
            return Ballot(state.step, state.head, 0, tuple(out[seat] for seat in sorted(out)))
        if not state.fixed_at and self._motions.is_agreed(END):
            return Ballot(state.step, state.head, 0, (), end=True)
        application = self._applicants.to_admit()
        return Ballot(state.step, state.head, 0, (), admit=application) if application else None

    def _wanted(self) -> dict[int, Departure]:
        evidence, seats = self._ledger.evidence, self._ledger.state.seats
        if not evidence.seats and not self._presence.consent:
            return {}
        proofs = evidence.for_ballot()
        absent = self._presence.absent() - set(proofs)
        # Asking first, by ping, means that nobody is locked while a person makes up their mind.
        for voter in set(seats) - absent - set(proofs) - set(self._ledger.local):
            ping = self._presence.ping_of(voter)
            if not ping or not absent <= set(ping.give_up):
                return proofs
        return proofs | {seat: Departure(seat, "absent") for seat in absent}

    def _widened(self, out: dict[int, Departure]) -> dict[int, Departure]:
        """A ballot too high to outrank is taken in whole: all who backed it agreed to that much."""
        for poll in self._ledger.unrefused if out else ():
            if poll.ballot.attempt + self._stride >= attempt_limit(len(out)):
                out = {departure.seat: departure for departure in poll.ballot.out} | out
        return out

    def _outranking(self, draft: Ballot, voters: list[int]) -> Ballot | None:
        """Above all that its voters backed, as far as a cheat among them has left room."""
        state, limit = self._ledger.state, attempt_limit(len(draft.out))
        theirs = [
            poll.ballot.attempt
            for poll in self._polls.backed(state.head, voters)
            if poll.ballot.attempt < (limit // 2 if poll.no else limit - self._stride)
        ]
        own = [poll.ballot.attempt for poll in self._ledger.unrefused]
        for floor in (max(theirs + own, default=0), max(own, default=0)):
            ballots = (replace(draft, attempt=n) for n in count(floor + self._stride))
            ballot = next(ballot for ballot in ballots if self._ledger.is_new(ballot))
            if ballot.attempt < limit:
                return ballot
        return None

    def _pause_s(self, ballot: Ballot) -> float:
        """How long after its last proposal this machine may make this one."""
        earlier = self._polls.backed(ballot.prev, self._ledger.local)
        tries = sum(_subject(poll.ballot) == _subject(ballot) for poll in earlier)
        if not ballot.out:
            # Play goes on after a no to these, so the tries are spread over many heads.
            same = (poll for poll in self._polls if _subject(poll.ballot) == _subject(ballot))
            tries += sum(bool(poll.no) for poll in same) // _QUICK_TRIES
        pause_s: float = _FIRST_RETRY_S * (2 ** min(tries, 32) - 1)
        lock = self._ledger.lock
        if not lock or _subject(lock.ballot) != _subject(ballot):
            return pause_s
        # A voter that has restarted may not answer the old ballot, but can answer a new one.
        stalled = all(map(self._presence.reachable, lock.silent))
        return max(pause_s, _STALLED_S) if stalled else math.inf


def _subject(ballot: Ballot) -> tuple[object, ...]:
    return ballot.seats, is_fork(ballot), ballot.admit and ballot.admit.player, ballot.end
