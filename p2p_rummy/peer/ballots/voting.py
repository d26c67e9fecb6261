"""How this machine votes, and whom a head is waiting for.

A yes locks this machine: on that head it signs and applies nothing else, until a voter says no or
it says yes to a higher attempt. Two machines that go on together have both voted for whatever
either applied, each in rising order of attempt, so they can't have applied different steps.
"""

from p2p_rummy.log.evidence import is_fork
from p2p_rummy.peer.ballots.applicants import motion_for, must_wait
from p2p_rummy.peer.ballots.course import Course
from p2p_rummy.peer.ballots.motions import Motions
from p2p_rummy.peer.ledger.ledger import GOSSIP_STEPS, Ledger
from p2p_rummy.peer.ledger.polls import Poll, attempt_limit
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.recall import Recall


class Voting:
    def __init__(
        self, ledger: Ledger, presence: Presence, recall: Recall, course: Course, motions: Motions
    ) -> None:
        self._motions = motions
        self._ledger, self._presence, self._recall, self._course = ledger, presence, recall, course
        self._chain, self._polls, self._evidence = ledger.chain, ledger.polls, ledger.evidence

    def next_vote(self) -> tuple[Poll, bool] | None:
        """One ballot that waits for this machine, and its answer. Its seats all vote alike."""
        local = self._ledger.local
        for poll in self._polls:
            waiting = poll.alive and not poll.complete and any(s in local for s in poll.silent)
            recent = poll.ballot.step > self._chain.state.step - GOSSIP_STEPS
            if waiting and recent and self._recall.knows_vote_on(poll):
                earlier = self._ledger.own_votes.get(poll.id)
                return poll, self._approves(poll) if earlier is None else earlier
        return None

    def owing(self) -> list[int]:
        """The seats that this head waits for. At a table that has paused, nobody owes an entry."""
        polls = self._polls.on(self._chain.state.head)
        # Whoever leaves a ballot unanswered holds up those whom it has locked.
        silent = [seat for poll in polls if not poll.no for seat in poll.silent]
        holding_up = silent + self._going_back_on_their_word(polls)
        if self._motions.stopped:
            return holding_up + self._motions.resting()
        return holding_up + self._recall.awaited + self._due(polls)

    def _going_back_on_their_word(self, polls: list[Poll]) -> list[int]:
        """Those who said no to the latest ballot on an absence, while their pings agree to it."""
        if not polls or not (absent := set(polls[-1].ballot.absent)):
            return []
        pings = self._presence.of_seats()
        return [s for s in polls[-1].no if s in pings and absent <= set(pings[s].give_up)]

    def _approves(self, poll: Poll) -> bool:
        ballot, earlier = poll.ballot, self._ledger.unrefused
        if not poll.valid or ballot.prev != self._chain.state.head:
            return False
        if self._course.held and not is_fork(ballot):
            return False
        if any(other.alive and other.ballot.attempt >= ballot.attempt for other in earlier):
            return False
        if ballot.attempt >= attempt_limit(len(ballot.out)):
            return False
        proofs = self._evidence.for_ballot()
        if ballot.end:
            return not proofs and self._motions.may_end()
        if application := ballot.admit:
            in_time = not must_wait(self._chain.state, application.seat)
            return not proofs and in_time and self._motions.backs(motion_for(application.player))
        cheats = {seat for seat, proof in proofs.items() if proof.why == "cheated"}
        if any(out.seat in cheats and out.why != "cheated" for out in ballot.out):
            return False  # an accomplice must not keep the proof out of the log
        agreed = self._presence.absent().union(*(other.ballot.seats for other in earlier))
        return agreed.issuperset(ballot.absent)

    def _due(self, polls: list[Poll]) -> list[int]:
        """Who owes the next entry, or the next ballot."""
        lock, proven, seats = self._ledger.lock, self._evidence.seats, self._chain.state.seats
        if lock:
            return [seat for seat in self._chain.owing if seat in lock.ballot.seats]
        if proven:
            voters = [seat for seat in seats if seat not in proven]
            if not all(map(self._presence.reachable, voters)):
                return []
            tried = [poll for poll in polls if poll.valid and proven <= set(poll.ballot.seats)]
            return list(tried[-1].no) if tried and tried[-1].no else voters[:1]
        # A seat that is locked while a fellow voter is out of reach is not withholding anything.
        stuck = [p for p in polls if p.alive and not all(map(self._presence.reachable, p.silent))]
        due = [seat for seat in self._chain.owing if not any(seat in p.yes for p in stuck)]
        return due + self._presence.elsewhere()
