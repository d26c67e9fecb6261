"""Checking each signed item, and filing it where it belongs.

An item may come from the network, from the journal or from this machine's own seats. It becomes an
entry of the open step, an early entry, a vote in a poll, or evidence against the seat that signed
it. What was new is kept as news, for the others. Nothing here applies a step.
"""

from collections.abc import Sequence

from p2p_rummy.log.checks import Foul, check_entry
from p2p_rummy.log.encoding import MAX_LINE_BYTES, Malformed, encode
from p2p_rummy.log.entries import (
    Ballot,
    Departure,
    Entry,
    Goodbye,
    Item,
    Note,
    Signed,
    Vote,
    Why,
    are_twins,
    is_authentic,
)
from p2p_rummy.log.evidence import TooOld, check_ballot, items_of
from p2p_rummy.log.state import State
from p2p_rummy.peer.ledger.chain import Chain
from p2p_rummy.peer.ledger.early import EarlyEntries
from p2p_rummy.peer.ledger.evidence import Evidence
from p2p_rummy.peer.ledger.journal import Bundle, Journal
from p2p_rummy.peer.ledger.own_seats import OwnSeats
from p2p_rummy.peer.ledger.polls import Poll, Polls, Sponsor


class Forged(Exception):
    """A signature does not hold, so the rest of that message is not worth reading."""


class Clerk:
    def __init__(
        self, chain: Chain, polls: Polls, evidence: Evidence, journal: Journal, own: OwnSeats
    ) -> None:
        self._chain, self._polls, self._evidence = chain, polls, evidence
        self._journal, self._own = journal, own
        self.early = EarlyEntries()
        self.news: list[Bundle] = []

    def take(self, items: Sequence[Item]) -> None:
        """Check the items, and file each as an entry, as part of a poll or as evidence.

        Raise `Forged` if a signature does not hold.
        """
        ballots: dict[bytes, Ballot] = {}
        changed: dict[bytes, Poll] = {}
        votes: dict[tuple[int, bytes], Vote] = {}
        for item in items:
            if isinstance(item, Note) or item.first_version > self._chain.state.charter.version:
                continue
            if isinstance(item, Ballot):
                ballots[item.id] = item
            elif item.seat not in self._chain.state.charter.seats:
                continue  # The signer may be a latecomer whose admission is still on its way.
            elif isinstance(item, Vote):
                if are_twins(first := votes.setdefault((item.seat, item.ballot), item), item):
                    self._prove(item.seat, "cheated", (first, item))
                if poll := self._take_vote(item, ballots.get(item.ballot), items):
                    changed[poll.id] = poll
            elif isinstance(item, Goodbye):
                if item.seat in self._chain.state.seats and item.seat not in self._evidence.seats:
                    self._prove(self._authentic(item).seat, "left", (item,))
            elif item != self._chain.entry_on(item.prev, item.seat):
                self._authentic(item)
                self.take_entry(item)
        for poll in changed.values():
            self.news.append(poll.items)
            self._remember_own_vote(poll)

    def take_entry(self, entry: Entry) -> None:
        """File an entry whose signature has been checked."""
        chain = self._chain
        if entry.prev not in chain.numbers:
            self.early.add(entry)
            return
        known = chain.entry_on(entry.prev, entry.seat)
        if known and known.body == entry.body:
            return
        if state := chain.referee.recent.get(entry.prev):
            try:
                checked = check_entry(state, entry)
            except Foul:
                self._prove(entry.seat, "cheated", (entry,))
                return
            if state is self._chain.state and not known:
                chain.add(checked)
                self.news.append((entry,))
        if known and are_twins(known, entry):
            self._prove(entry.seat, "cheated", tuple(sorted((known, entry), key=encode)))

    def _take_vote(self, vote: Vote, ballot: Ballot | None, bundle: Sequence[Item]) -> Poll | None:
        """Add the vote to its poll, opening that if need be. Return the poll if the vote is new."""
        poll = self._polls.get(vote.ballot)
        if poll is None:
            poll = self._open_poll(ballot, vote, bundle) if ballot and vote.yes else None
        if poll is None or vote.seat not in poll.voters:
            return None
        votes = poll.yes if vote.yes else poll.no
        if vote.seat in votes or (vote.step, vote.prev) != (poll.ballot.step, poll.ballot.prev):
            return None
        self._authentic(vote)
        votes[vote.seat] = vote
        if not vote.yes and len(votes) == 1 and any(seat in poll.yes for seat in self._own.numbers):
            # The no releases a lock here. Its signer may vanish, and others be locked without it.
            self._journal.keep_evidence(poll.items)
        if vote.seat in poll.yes and vote.seat in poll.no:
            self._prove(vote.seat, "cheated", (poll.yes[vote.seat], poll.no[vote.seat]))
        return poll

    def _remember_own_vote(self, poll: Poll) -> None:
        own, journal = self._own.numbers, self._journal
        if any(seat in poll.yes or seat in poll.no for seat in own):
            journal.own_votes.setdefault(poll.id, any(seat in poll.yes for seat in own))
            if poll.id not in journal.voted_on:  # It voted in a run whose journal is lost.
                journal.voted_on.add(poll.id)
                journal.keep_evidence(poll.items)

    def _open_poll(self, ballot: Ballot, vote: Vote, bundle: Sequence[Item]) -> Poll | None:
        """Open a poll for the ballot and return it, or return None if the ballot is refused.

        A poll opens only on the yes of its lowest voter, who is the only one that may propose.
        """
        number, size = self._chain.numbers.get(ballot.prev), len(encode(ballot))
        if number is None or size >= MAX_LINE_BYTES or vote.ballot in self._journal.set_aside:
            return None
        voters = tuple(
            seat for seat in self._chain.state.seats_at(number) if seat not in ballot.seats
        )
        in_log = (
            step := self._chain.steps.step_on(ballot.prev)
        ) is not None and step.ballot == ballot
        sponsor = self._sponsor(vote, bundle)
        # A poll in which this machine has voted must never be lost, or it might vote again.
        if not (in_log or vote.ballot in self._journal.voted_on or sponsor):
            return None
        self._authentic(vote)
        valid, recent = True, self._chain.referee.recent
        try:
            if not in_log:
                check_ballot(ballot, recent)
        except TooOld:
            if not _is_well_formed(ballot, number, self._chain.state):
                return None
            valid = False
        except Foul:
            self._prove(vote.seat, "cheated", (ballot, vote))
            return None
        if voters[:1] != (vote.seat,) or (vote.step, vote.prev) != (ballot.step, ballot.prev):
            return None
        state = recent.get(ballot.prev)
        has_majority = not ballot.absent or bool(state and state.is_majority_without(ballot.seats))
        poll = Poll(ballot, voters, valid, has_majority)
        self._polls.open(poll, size, sponsor)
        if valid:
            for out in ballot.out:
                if out.evidence:
                    self._prove(out.seat, out.why, tuple(items_of(out)))
        return poll

    def _sponsor(self, proposal: Vote, bundle: Sequence[Item]) -> Sponsor:
        """Return the sponsor whose allowance pays for this poll, or () if none has room.

        Once the proposer's own allowance is spent, another seat's yes can sponsor the poll. A flood
        of ballots must not hide one that has locked a peer. Nothing pays for a ballot by a seat's
        earlier key: it is too old to matter, and would spend the allowance of the present key.
        """
        if proposal.step <= self._chain.state.charter.held_since(proposal.seat):
            return ()
        if self._polls.has_room((proposal.seat,)):
            return (proposal.seat,)
        for item in bundle:
            if isinstance(item, Vote) and item.yes and item.ballot == proposal.ballot:
                pair = proposal.seat, item.seat
                if item.seat != proposal.seat and self._polls.has_room(pair):
                    self._authentic(item)
                    return pair
        return ()

    def _prove(self, seat: int, why: Why, items: Bundle) -> None:
        if self._evidence.add(Departure(seat, why, tuple(map(encode, items)))):
            self._journal.keep_evidence(items)
            self.news.append(items)

    def _authentic(self, item: Signed) -> Signed:
        if not is_authentic(item, self._chain.state.table, self._chain.state.charter):
            raise Forged
        return item


def _is_well_formed(ballot: Ballot, number: int, state: State) -> bool:
    """Tell whether a ballot on step `number` passes the checks that need no referee.

    These must hold even of a ballot that is too old for the referee to judge.
    """
    try:
        for departure in ballot.out:
            items_of(departure)
    except Malformed:
        return False
    return ballot.step == number and set(ballot.seats) <= set(state.seats_at(number))
