"""Going on without a seat: when to propose it, how to vote, and when to go back from a fork.

A yes locks this machine: on that head it signs and applies nothing else, until a voter says no or
it says yes to a higher attempt. Two machines that go on together have both voted for whatever
either applied, each in rising order of attempt, so they can't have applied different steps.
"""

import math
from collections.abc import Mapping
from itertools import count

from p2p_rummy.log.entries import Ballot, Departure, Vote, sign
from p2p_rummy.log.evidence import is_fork, items_of
from p2p_rummy.log.state import State
from p2p_rummy.peer.ledger.ledger import GOSSIP_STEPS, Ledger
from p2p_rummy.peer.ledger.polls import Poll, attempt_limit
from p2p_rummy.peer.seat import Seat
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.recall import Recall

_FIRST_RETRY_S = 0.5  # it doubles, so that a seat that keeps saying no can't wear the proposer out
_STALLED_S = 3.0
_STRIDES = 2**20


class Voting:
    """`epoch` differs from run to run, and so does the id of a ballot that this one proposes."""

    def __init__(
        self,
        ledger: Ledger,
        presence: Presence,
        recall: Recall,
        seats: Mapping[int, Seat],
        epoch: int,
    ) -> None:
        self._ledger, self._presence, self._recall, self._seats = ledger, presence, recall, seats
        self._chain, self._polls, self._evidence = ledger.chain, ledger.polls, ledger.evidence
        self._stride = 1 + epoch % _STRIDES
        self._proposed_at = -math.inf
        self._went_back = False

    @property
    def _state(self) -> State:
        return self._chain.state

    @property
    def lock(self) -> Poll | None:
        return self._polls.lock(self._state.head, self._seats)

    @property
    def held(self) -> bool:
        """Whether the log may fork on this head, so that only a ballot can follow it."""
        if not self._seats or not self._evidence.forks_on(self._state.head):
            return False
        # A run that is lost may have passed this head before the twins were known.
        pings = filter(None, map(self._presence.ping_of, self._recall.awaited))
        return self._went_back or not any(ping.step > self._state.step for ping in pings)

    def owing(self) -> list[int]:
        """The seats that this head waits for."""
        polls = self._polls.on(self._state.head)
        # Whoever leaves a ballot unanswered holds up those whom it has locked.
        silent = [seat for poll in polls if not poll.no for seat in poll.silent]
        return silent + self._recall.awaited + self._due(polls)

    def vote(self) -> bool:
        """Answer one ballot that waits for this machine. Its seats all vote alike."""
        for poll in self._polls:
            waiting = poll.alive and any(seat in self._seats for seat in poll.silent)
            recent = poll.ballot.step > self._state.step - GOSSIP_STEPS
            if waiting and recent and self._recall.knows_vote_on(poll):
                begun = any(seat in poll.yes for seat in self._seats)
                self._cast(poll.ballot, poll, begun or self._approves(poll))
                return True
        return False

    def propose(self, now: float) -> bool:
        """The lowest seat that would remain proposes, so honest ballots are rarely rivals."""
        state, out = self._state, self._widened(self._wanted())
        voters = [seat for seat in state.seats if seat not in out]
        if not out or state.ended or not voters or voters[0] not in self._seats:
            return False
        ballot = self._outranking(tuple(out[seat] for seat in sorted(out)), voters)
        if not ballot or now - self._proposed_at <= self._pause_s(ballot):
            return False
        self._proposed_at = now
        self._cast(ballot, None, yes=True)
        return True

    def change_course(self) -> bool:
        """Apply a finished ballot, or go back to where the log forked."""
        lock = self.lock
        if lock and lock.complete:
            self._chain.complete_ballot(lock.step)
            return True
        for poll in self._polls:
            if poll.complete and not poll.void and self._overrules(poll):
                if poll.ballot.prev != self._state.head:
                    self._ledger.keep_evidence(poll.items)
                    self._chain.rewind(poll.ballot.prev)
                self._chain.complete_ballot(poll.step)
                return True
            if self._was_forgotten(poll):
                self._chain.rewind(poll.ballot.prev)
                return True
        for head in self._evidence.fork_points() if self._seats else ():
            if self._parted_on(head):
                backed = self._polls.backed(head, self._seats)
                for poll in self._polls.on(head):
                    poll.void = poll.complete or poll in backed
                self._chain.rewind(head)
                self._went_back = True
                return True
        return False

    def _due(self, polls: list[Poll]) -> list[int]:
        """Who owes the next entry, or the next ballot."""
        lock, proven = self.lock, self._evidence.seats
        if lock:
            return [seat for seat in self._chain.owing if seat in lock.ballot.seats]
        voters = [seat for seat in self._state.seats if seat not in proven]
        if proven:
            if not all(map(self._presence.reachable, voters)):
                return []
            tried = [poll for poll in polls if poll.valid and proven <= set(poll.ballot.seats)]
            return list(tried[-1].no) if tried and tried[-1].no else voters[:1]
        # A seat that is locked while a fellow voter is out of reach is not withholding anything.
        stuck = [p for p in polls if p.alive and not all(map(self._presence.reachable, p.silent))]
        due = [seat for seat in self._chain.owing if not any(seat in p.yes for p in stuck)]
        # A seat that claims to be ahead owes the steps that lead there.
        pings = {seat: self._presence.ping_of(seat) for seat in self._state.seats}
        return due + [
            s for s, ping in pings.items() if ping and ping.head not in self._chain.numbers
        ]

    def _unrefused(self) -> list[Poll]:
        """The ballots on this head that this machine has backed, and that may yet be applied."""
        return [poll for poll in self._polls.backed(self._state.head, self._seats) if not poll.no]

    def _widened(self, out: dict[int, Departure]) -> dict[int, Departure]:
        """A ballot too high to outrank is taken in whole: all who backed it agreed to that much."""
        for poll in self._unrefused() if out else ():
            if poll.ballot.attempt + self._stride >= attempt_limit(len(out)):
                out = {departure.seat: departure for departure in poll.ballot.out} | out
        return out

    def _outranking(self, out: tuple[Departure, ...], voters: list[int]) -> Ballot | None:
        """Above all that its voters backed, as far as a cheat among them has left room."""
        state, limit = self._state, attempt_limit(len(out))
        theirs = [
            poll.ballot.attempt
            for poll in self._polls.backed(state.head, voters)
            if poll.ballot.attempt < (limit // 2 if poll.no else limit - self._stride)
        ]
        own = [poll.ballot.attempt for poll in self._unrefused()]
        for floor in (max(theirs + own, default=0), max(own, default=0)):
            ballots = (Ballot(state.step, state.head, n, out) for n in count(floor + self._stride))
            ballot = next(ballot for ballot in ballots if not self._polls.get(ballot.id))
            if ballot.attempt < limit:
                return ballot
        return None

    def _pause_s(self, ballot: Ballot) -> float:
        """How long after its last proposal this machine may make this one."""
        earlier = self._polls.backed(ballot.prev, self._seats)
        tries = sum(poll.ballot.seats == ballot.seats for poll in earlier)
        pause_s: float = _FIRST_RETRY_S * (2 ** min(tries, 32) - 1)
        lock = self.lock
        if not lock or (lock.ballot.seats, is_fork(lock.ballot)) != (ballot.seats, is_fork(ballot)):
            return pause_s
        # A voter that has restarted may not answer the old ballot, but can answer a new one.
        stalled = all(map(self._presence.reachable, lock.silent))
        return max(pause_s, _STALLED_S) if stalled else math.inf

    def _wanted(self) -> dict[int, Departure]:
        if not self._evidence.seats and not self._presence.consent:
            return {}
        proofs, seats = self._evidence.for_ballot(), self._state.seats
        absent = self._presence.absent(seats) - set(proofs)
        # Asking first, by ping, means that nobody is locked while a person makes up their mind.
        for voter in set(seats) - absent - set(proofs) - set(self._seats):
            ping = self._presence.ping_of(voter)
            if not ping or not absent <= set(ping.give_up):
                return proofs
        return proofs | {seat: Departure(seat, "absent") for seat in absent}

    def _approves(self, poll: Poll) -> bool:
        ballot, state = poll.ballot, self._state
        if not poll.valid or ballot.prev != state.head or (self.held and not is_fork(ballot)):
            return False
        earlier = self._unrefused()
        if any(other.alive and other.ballot.attempt >= ballot.attempt for other in earlier):
            return False
        if ballot.attempt >= attempt_limit(len(ballot.out)):
            return False
        cheats = {
            seat for seat, proof in self._evidence.for_ballot().items() if proof.why == "cheated"
        }
        if any(out.seat in cheats and out.why != "cheated" for out in ballot.out):
            return False  # an accomplice must not keep the proof out of the log
        agreed = self._presence.absent(state.seats).union(*(p.ballot.seats for p in earlier))
        return all(out.seat in agreed for out in ballot.out if out.why == "absent")

    def _cast(self, ballot: Ballot, poll: Poll | None, yes: bool) -> None:
        state = self._state
        voters = poll.silent if poll else self._chain.referee.voters(ballot)
        votes = []
        for seat in (seat for seat in voters if seat in self._seats):
            vote = Vote(seat=seat, step=ballot.step, prev=ballot.prev, ballot=ballot.id, yes=yes)
            votes.append(sign(vote, state.table, self._seats[seat].signer))
        self._ledger.record((*(poll.items if poll else (ballot,)), *votes))

    def _stayed_behind(self, seat: int, step: int) -> bool:
        """Whether the seat has signed nothing in this chain that builds on that step."""
        return self._chain.last_signed.get(seat, 0) <= step

    def _overrules(self, poll: Poll) -> bool:
        """Whether to follow a finished ballot on which this machine had no vote.

        Any one seat can sign a ballot that calls all the others absent, so that is not enough.
        """
        ballot = poll.ballot
        if any(seat in self._seats for seat in poll.voters):
            return False
        if ballot.prev not in self._chain.numbers:
            return False
        applied = self._chain.step_on(ballot.prev)
        if applied and applied.ballot and applied.ballot.attempt >= ballot.attempt:
            return False
        if not all(self._stayed_behind(seat, ballot.step) for seat in poll.voters):
            return False
        absent = [out.seat for out in ballot.out if out.why == "absent"]
        if not absent or self._state.charter.is_majority(poll.voters, poll.voters + ballot.seats):
            return True
        return not self._seats and not any(map(self._presence.reachable, absent))

    def _was_forgotten(self, poll: Poll) -> bool:
        """Whether this machine passed a head on which, in a run that is lost, it was locked."""
        ballot, applied = poll.ballot, self._chain.step_on(poll.ballot.prev)
        if not applied or poll is not self._polls.lock(ballot.prev, self._seats):
            return False
        if (other := applied.ballot) and (other.attempt >= ballot.attempt or is_fork(other)):
            return False
        playing = [seat for seat in self._seats if seat in self._state.seats]
        return bool(playing) and all(self._stayed_behind(seat, ballot.step) for seat in playing)

    def _parted_on(self, head: bytes) -> bool:
        """Whether a seat that will remain is held on this earlier head, or left it another way."""
        number, applied = self._chain.numbers[head], self._chain.step_on(head)
        twins = [items_of(proof)[0] for proof in self._evidence.forks_on(head).values()]
        if applied and applied.ballot:
            # A ballot settled whatever entries were on that head. Only a double vote undoes it.
            ids = {twin.ballot for twin in twins if isinstance(twin, Vote)}
            if not ids or (is_fork(applied.ballot) and applied.ballot.id not in ids):
                return False
        for seat in set(self._state.seats) - self._evidence.seats:
            ping = self._presence.ping_of(seat)
            if ping and self._stayed_behind(seat, number):
                elsewhere = ping.step <= self._state.step and ping.head not in self._chain.numbers
                if elsewhere or (ping.held and ping.head == head):
                    return True
        return False
