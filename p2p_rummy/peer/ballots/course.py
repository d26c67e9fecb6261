"""Which way the log goes on from a head: applying a ballot, and going back from a fork.

A machine has three reasons to go back: a ballot that removed it, a lock that it had forgotten, and
twins that have sent another seat a different way. Each is only a request. `finality.py` has the
last word, and where it says no, the table has split.
"""

from collections.abc import Iterable

from p2p_rummy.log.entries import Vote
from p2p_rummy.log.evidence import is_fork, items_of
from p2p_rummy.log.state import Removal, State
from p2p_rummy.peer.effects import Effects, Notice
from p2p_rummy.peer.ledger.chain import Replayed
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import Poll
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.recall import Recall
from p2p_rummy.text import listing


class Course:
    """A machine that `yields` has come to rejoin, and takes the others' word that they went on."""

    def __init__(
        self, ledger: Ledger, presence: Presence, recall: Recall, effects: Effects, yields: bool
    ) -> None:
        self.yields, self._effects = yields, effects
        self._ledger, self._presence, self._recall = ledger, presence, recall
        self._chain, self._polls, self._evidence = ledger.chain, ledger.polls, ledger.evidence
        self._told_of_split = False

    @property
    def held(self) -> bool:
        """Whether the log may fork on this head, so that only a ballot can follow it."""
        return self._has_twins_here() and not self._may_have_passed()

    def settle(self) -> None:
        """Apply every step that is complete."""
        while True:
            if not self._change():
                waiting = self._chain.owing or self._ledger.lock or self.held
                if waiting or self._chain.state.ended:
                    return
                self._chain.complete_step()
            self._ledger.arrive()

    def go_back(self, head: bytes) -> bool:
        """Returns whether finality allowed it. A machine that yields gives up its own branch."""
        own = self._contested() if self.yields and self._ledger.playing else []
        if not self._ledger.go_back(head, own[0].step if own else 0):
            return False
        self._presence.forget_lost_seats()
        return True

    def take_over(self, finished: Replayed) -> None:
        """Follow another machine's log to its signed result, or else say what that result is."""
        chain, end = self._chain, finished.referee.state
        parting = max(number for head, number in finished.numbers.items() if head in chain.numbers)
        if chain.state.ended and parting >= chain.state.fixed_at:
            return  # both have the same result
        head, rest = chain.head_at(parting), finished[parting - 1 :]
        if not self._is_credible(end, parting) or not (
            head == chain.state.head or self.go_back(head)
        ):
            signers, winners = (listing(map(end.name, seats)) for seats in (end.seats, end.winners))
            outcome = (
                f"with no majority, and {winners} first" if end.contested else f"and {winners} won"
            )
            text = f"{signers} finished this game elsewhere, from step {parting} on, {outcome}."
            self._effects.notices.append(Notice("alert", text))
            return
        if rest and rest[0].ballot:
            self._ledger.keep_evidence(rest[0].lines)  # the reason, should the power fail now
        for step in rest:
            if step.ballot:
                self._ledger.take(step.lines)  # it may hold a vote of this machine's
            chain.apply(step)
            self._ledger.arrive()

    def _is_credible(self, end: State, parting: int) -> bool:
        """Any one seat can sign an ending that calls the others absent, so not each is followed.

        One with no majority is followed only if it leaves out nobody but this machine, and going on
        alone would be contested here too. It would not be with a result that is fixed already, or
        with a goodbye or a proof against the others.
        """
        ousted = end.charter.machines(r.seat for r in end.contested if r.step >= parting)
        is_better_off = self._ledger.playing and (
            self._chain.state.fixed_at or self._evidence.seats
        )
        is_giving_up = self.yields and self.is_on_its_own_branch
        return not ousted or (ousted == {self._ledger.link} and (is_giving_up or not is_better_off))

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
                return self._polls.backed(self._chain.head_at(removal.step), self._ledger.local)
        return []

    def _contested(self) -> list[Removal]:
        local = set(self._ledger.local)
        return [r for r in self._chain.state.contested if not local.isdisjoint(r.signers)]

    def _has_twins_here(self) -> bool:
        return bool(self._evidence.forks_on(self._chain.state.head) and self._ledger.playing)

    def _may_have_passed(self) -> bool:
        """Whether a run that is lost may have passed this head before any twins were known."""
        pings = filter(None, map(self._presence.ping_of, self._recall.awaited))
        has_gone_back = bool(self._chain.finality.marks.final)
        return not has_gone_back and any(ping.step > self._chain.state.step for ping in pings)

    def _change(self) -> bool:
        """Apply a finished ballot, or go back to where the log forked."""
        chain = self._chain
        if own := self._own_ballot():
            chain.apply(own.step)
            return True
        for poll in self._polls:
            head = poll.ballot.prev
            if poll.leads_to in chain.numbers:
                continue  # it is in the log
            if poll.complete and not poll.void and self._overrules(poll):
                if head != chain.state.head and self._join(poll.voters, head):
                    self._ledger.keep_evidence(poll.items)
                if head == chain.state.head:
                    chain.apply(poll.step)
                    return True
            elif poll.alive and self._was_forgotten(poll) and self._join(poll.voters, head):
                return True
        for head in self._evidence.fork_points():
            parted = self._parted_on(head) if self._ledger.playing else []
            if parted and self._join(parted, head):
                self._polls.make_void(head, self._ledger.local)
                return True
        return False

    def _own_ballot(self) -> Poll | None:
        """The finished ballot that this machine is bound to apply on this head, if there is one."""
        if lock := self._ledger.lock:
            return lock if lock.complete else None
        if self._has_twins_here() and self._may_have_passed():
            # Every voter said yes to it, so a no is a twin, and may have come only afterwards.
            backed = self._polls.backed(self._chain.state.head, self._ledger.local)
            return next((poll for poll in reversed(backed) if poll.complete), None)
        return None

    def _join(self, seats: Iterable[int], head: bytes) -> bool:
        """Go back to the head where these seats took another way, or else say that it can't."""
        if self.go_back(head):
            return True
        if not self._told_of_split:
            self._told_of_split, state = True, self._chain.state
            others = listing(state.name(seat) for seat in seats if seat not in self._ledger.local)
            text = (
                f"The table has split at step {self._chain.numbers[head]}: {others or 'its log'} "
                "took another way. What has been played here since is final, and is not undone."
            )
            self._effects.notices.append(Notice("alert", text))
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

    def _parted_on(self, head: bytes) -> list[int]:
        """The seats that will remain, and are held on this earlier head or left it another way."""
        chain, state = self._chain, self._chain.state
        number, applied = chain.numbers[head], chain.step_on(head)
        twins = [items_of(proof)[0] for proof in self._evidence.forks_on(head).values()]
        if applied and applied.ballot:
            # A ballot settled whatever entries were on that head. Only a double vote undoes it.
            ids = {twin.ballot for twin in twins if isinstance(twin, Vote)}
            if not ids or (is_fork(applied.ballot) and applied.ballot.id not in ids):
                return []
        parted = []
        for seat in set(state.seats).intersection(state.seats_at(number)) - self._evidence.seats:
            ping = self._presence.ping_of(seat)
            if ping and self._stayed_behind(seat, number):
                elsewhere = ping.step <= state.step and ping.head not in chain.numbers
                if elsewhere or (ping.held and ping.head == head):
                    parted.append(seat)
        return parted
