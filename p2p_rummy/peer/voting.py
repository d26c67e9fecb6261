"""Going on without a seat: when to propose it, how to vote, and when to go back from a fork.

A yes locks this machine: on that head it signs and applies nothing else, until a voter says no or
it says yes to a higher attempt. Two machines that go on together have both voted for whatever
either applied, each in rising order of attempt, so they can't have applied different steps.
"""

from collections.abc import Mapping

from p2p_rummy.log.entries import Ballot, Departure, Vote, sign
from p2p_rummy.log.evidence import is_fork, items_of
from p2p_rummy.log.state import State
from p2p_rummy.peer.ledger import Ledger
from p2p_rummy.peer.polls import ATTEMPTS_PER_SEAT_OUT, Poll
from p2p_rummy.peer.presence import Presence
from p2p_rummy.peer.seat import Seat

_RETRY_S = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 30.0)


class Voting:
    def __init__(self, ledger: Ledger, presence: Presence, seats: Mapping[int, Seat]) -> None:
        self._ledger, self._presence, self._seats = ledger, presence, seats
        self._chain, self._polls, self._dossier = ledger.chain, ledger.polls, ledger.dossier
        self._proposed_at = 0.0

    @property
    def _state(self) -> State:
        return self._chain.state

    @property
    def lock(self) -> Poll | None:
        return self._polls.lock(self._state.head, self._seats)

    @property
    def held(self) -> bool:
        """Whether the log may fork on this head, so that only a ballot can follow it."""
        return bool(self._seats and self._dossier.forks_on(self._state.head))

    def owing(self) -> list[int]:
        """The seats that this head waits for."""
        lock, proven = self.lock, self._dossier.seats
        if lock:
            return lock.silent + [seat for seat in self._chain.owing if seat in lock.ballot.seats]
        polls = self._polls.on(self._state.head)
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

    def vote(self) -> bool:
        """Answer one ballot that waits for this machine. Its seats all vote alike."""
        for poll in self._polls:
            if poll.alive and any(seat in self._seats for seat in poll.silent):
                self._cast(poll.ballot, poll, self._approves(poll))
                return True
        return False

    def propose(self, now: float) -> bool:
        """The lowest seat that would remain proposes, so honest ballots are rarely rivals."""
        state, out = self._state, self._wanted()
        voters = [seat for seat in state.seats if seat not in out]
        if not out or state.ended or not voters or voters[0] not in self._seats:
            return False
        attempt = self._polls.next_attempt(state.head, self._seats)
        ballot = Ballot(state.step, state.head, attempt, tuple(out[seat] for seat in sorted(out)))
        lock = self.lock
        if attempt >= ATTEMPTS_PER_SEAT_OUT * len(out):
            return False
        if lock and (lock.ballot.seats, is_fork(lock.ballot)) == (ballot.seats, is_fork(ballot)):
            return False
        tries = len(self._polls.backed(state.head, self._seats))
        if now < self._proposed_at + _RETRY_S[min(tries, len(_RETRY_S) - 1)]:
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
                    self._chain.rewind(poll.ballot.prev)
                self._chain.complete_ballot(poll.step)
                return True
        for head in self._dossier.fork_points() if self._seats else ():
            if self._parted_on(head):
                backed = self._polls.backed(head, self._seats)
                for poll in self._polls.on(head):
                    poll.void = poll.complete or poll in backed
                self._chain.rewind(head)
                return True
        return False

    def _wanted(self) -> dict[int, Departure]:
        if not self._dossier.seats and not self._presence.consent:
            return {}
        proofs, seats = self._dossier.for_ballot(), self._state.seats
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
        earlier = [other for other in self._polls.backed(state.head, self._seats) if other != poll]
        if earlier and earlier[-1].ballot.attempt >= ballot.attempt:
            return False
        if ballot.attempt >= ATTEMPTS_PER_SEAT_OUT * len(ballot.out):
            return False
        cheats = {
            seat for seat, proof in self._dossier.for_ballot().items() if proof.why == "cheated"
        }
        if any(out.seat in cheats and out.why != "cheated" for out in ballot.out):
            return False  # an accomplice must not keep the proof out of the log
        agreed = self._presence.absent(state.seats)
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
        if len(poll.voters) > len(ballot.out) or not absent:
            return True
        return not self._seats and not any(map(self._presence.reachable, absent))

    def _parted_on(self, head: bytes) -> bool:
        """Whether a seat that will remain is held on this earlier head, or left it another way."""
        number, applied = self._chain.numbers[head], self._chain.step_on(head)
        twins = [items_of(proof)[0] for proof in self._dossier.forks_on(head).values()]
        if applied and applied.ballot:
            # A ballot settled whatever entries were on that head. Only a double vote undoes it.
            ids = {twin.ballot for twin in twins if isinstance(twin, Vote)}
            if not ids or (is_fork(applied.ballot) and applied.ballot.id not in ids):
                return False
        for seat in set(self._state.seats) - self._dossier.seats:
            ping = self._presence.ping_of(seat)
            if ping and self._stayed_behind(seat, number):
                elsewhere = ping.step <= self._state.step and ping.head not in self._chain.numbers
                if elsewhere or (ping.held and ping.head == head):
                    return True
        return False
