"""Which way the log goes on from a head: applying a ballot, and going back from a fork."""

from p2p_rummy.log.entries import Vote
from p2p_rummy.log.evidence import is_fork, items_of
from p2p_rummy.log.state import Removal
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import Poll
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.recall import Recall


class Course:
    """A machine that `yields` has come to rejoin, and takes the others' word that they went on."""

    def __init__(self, ledger: Ledger, presence: Presence, recall: Recall, yields: bool) -> None:
        self.yields = yields
        self._ledger, self._presence, self._recall = ledger, presence, recall
        self._chain, self._polls, self._evidence = ledger.chain, ledger.polls, ledger.evidence
        self._went_back = False

    @property
    def held(self) -> bool:
        """Whether the log may fork on this head, so that only a ballot can follow it."""
        state = self._chain.state
        if not self._ledger.playing or not self._evidence.forks_on(state.head):
            return False
        # A run that is lost may have passed this head before the twins were known.
        pings = filter(None, map(self._presence.ping_of, self._recall.awaited))
        return self._went_back or not any(ping.step > state.step for ping in pings)

    def settle(self) -> None:
        """Apply every step that is complete."""
        while True:
            if not self._change():
                waiting = self._chain.owing or self._ledger.lock or self.held
                if waiting or self._chain.state.ended:
                    return
                self._chain.complete_step()
            self._ledger.arrive()

    @property
    def is_on_its_own_branch(self) -> bool:
        """Whether it went on without others, and with no majority."""
        return bool(self._ledger.playing and self._contested())

    def stop_yielding(self) -> None:
        self.yields = False

    def to_set_aside(self) -> list[Poll]:
        """Its own ballots from which to go back, if one whom they removed says that it plays on."""
        charter, pings = self._chain.state.charter, self._presence.pings
        for removal in self._contested() if self.yields and self._ledger.playing else ():
            ping = pings.get(charter.player(removal.seat).link)
            if ping and removal.seat not in ping.removed:
                head = self._chain.steps[removal.step - 1].lines[0].prev
                return self._polls.backed(head, self._ledger.local)
        return []

    def _contested(self) -> list[Removal]:
        local = set(self._ledger.local)
        return [r for r in self._chain.state.contested if not local.isdisjoint(r.signers)]

    def _change(self) -> bool:
        """Apply a finished ballot, or go back to where the log forked."""
        lock, chain = self._ledger.lock, self._chain
        if lock and lock.complete:
            chain.complete_ballot(lock.step)
            return True
        for poll in self._polls:
            if poll.complete and not poll.void and self._overrules(poll):
                if poll.ballot.prev != chain.state.head:
                    self._ledger.keep_evidence(poll.items)
                    chain.rewind(poll.ballot.prev)
                chain.complete_ballot(poll.step)
                return True
            if self._was_forgotten(poll):
                chain.rewind(poll.ballot.prev)
                return True
        for head in self._evidence.fork_points() if self._ledger.playing else ():
            if self._parted_on(head):
                self._polls.make_void(head, self._ledger.local)
                chain.rewind(head)
                self._went_back = True
                return True
        return False

    def _stayed_behind(self, seat: int, step: int) -> bool:
        """Whether the seat has signed nothing in this chain that builds on that step."""
        return self._chain.last_signed.get(seat, 0) <= step

    def _overrules(self, poll: Poll) -> bool:
        """Whether to follow a finished ballot on which this machine had no vote.

        Any one seat can sign a ballot that calls all the others absent, so that is not enough.
        """
        ballot, local = poll.ballot, self._ledger.local
        if any(seat in local for seat in poll.voters) or ballot.prev not in self._chain.numbers:
            return False
        applied = self._chain.step_on(ballot.prev)
        if applied and applied.ballot and applied.ballot.attempt >= ballot.attempt:
            return False
        if not all(self._stayed_behind(seat, ballot.step) for seat in poll.voters):
            return False
        if poll.sound:
            return True
        heard = list(filter(self._presence.reachable, ballot.absent))
        if self.yields and not set(local).isdisjoint(ballot.seats):
            machines = self._chain.state.charter.machines
            return len(machines(poll.voters)) >= len(machines(heard))
        return not self._ledger.playing and not heard

    def _was_forgotten(self, poll: Poll) -> bool:
        """Whether this machine passed a head on which, in a run that is lost, it was locked."""
        ballot, applied = poll.ballot, self._chain.step_on(poll.ballot.prev)
        if not applied or poll is not self._polls.lock(ballot.prev, self._ledger.local):
            return False
        if (other := applied.ballot) and (other.attempt >= ballot.attempt or is_fork(other)):
            return False
        playing = [seat for seat in self._ledger.playing if not (other and seat in other.seats)]
        return bool(playing) and all(self._stayed_behind(seat, ballot.step) for seat in playing)

    def _parted_on(self, head: bytes) -> bool:
        """Whether a seat that will remain is held on this earlier head, or left it another way."""
        chain = self._chain
        number, applied = chain.numbers[head], chain.step_on(head)
        twins = [items_of(proof)[0] for proof in self._evidence.forks_on(head).values()]
        if applied and applied.ballot:
            # A ballot settled whatever entries were on that head. Only a double vote undoes it.
            ids = {twin.ballot for twin in twins if isinstance(twin, Vote)}
            if not ids or (is_fork(applied.ballot) and applied.ballot.id not in ids):
                return False
        for seat in set(chain.state.seats) - self._evidence.seats:
            ping = self._presence.ping_of(seat)
            if ping and self._stayed_behind(seat, number):
                elsewhere = ping.step <= chain.state.step and ping.head not in chain.numbers
                if elsewhere or (ping.held and ping.head == head):
                    return True
        return False
