"""All that this machine has seen signed: the chain, open ballots, and proofs against seats."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from p2p_rummy.crypto.hashing import digest
from p2p_rummy.log.checks import Checked, Foul, check_entry
from p2p_rummy.log.encoding import MAX_LINE_BYTES, encode
from p2p_rummy.log.entries import (
    Ballot,
    Departure,
    Entry,
    Goodbye,
    Item,
    Signed,
    Vote,
    Why,
    are_twins,
    is_authentic,
)
from p2p_rummy.log.evidence import TooOld, check_ballot, check_departure, fork_heads, items_of
from p2p_rummy.log.state import State
from p2p_rummy.peer.chain import Chain
from p2p_rummy.peer.effects import Effects, Notice
from p2p_rummy.peer.polls import Poll, Polls

Bundle = tuple[Item, ...]  # items that travel together

_EARLY_PER_SEAT = 32
_FORKS_PER_SEAT = 8
_GOSSIP_STEPS = 256
_MAX_EVIDENCE_BYTES = MAX_LINE_BYTES // 10  # so that seven pieces, in base64, fit one ballot


class Forged(Exception):
    """A signature does not hold, so the rest of that message is not worth reading."""


def bundle_digest(bundle: Bundle) -> bytes:
    names = [item.id if isinstance(item, Ballot) else item.sig for item in bundle]
    return digest("have", *names)[:8]


class Ledger:
    def __init__(self, chain: Chain, local: Sequence[int], effects: Effects) -> None:
        self.chain, self._local, self._effects = chain, local, effects
        self.polls = Polls()
        self.news: list[Bundle] = []  # just learnt, and worth passing on
        self._proofs: dict[int, Departure] = {}
        self._forks: dict[tuple[bytes, int], Departure] = {}  # by head and seat
        self._early: dict[int, deque[Entry]] = {}  # on heads that are not known yet
        self._kept: dict[bytes, list[Bundle]] = {}  # from the journal, by head

    @property
    def state(self) -> State:
        return self.chain.state

    def restore(self, journal: Iterable[Bundle]) -> None:
        for step in self.chain.steps:
            if step.ballot:
                self.take(step.lines)
        for bundle in journal:
            self._keep(bundle)
            self.take(bundle)
        self.news.clear()
        self._effects.journal.clear()  # the proofs among them are stored already

    def record(self, bundle: Bundle) -> None:
        """Take in what this machine has just signed, and have it stored before anyone sees it."""
        self._effects.journal.append(encode(bundle))
        self._keep(bundle)
        self.take(bundle)

    def record_entry(self, checked: Checked) -> None:
        self.chain.pending[checked.entry.seat] = checked
        self.news.append((checked.entry,))
        self.record((checked.entry,))

    def arrive(self) -> None:
        """The head has changed. What this machine once signed on it comes before anything else."""
        head = self.state.head
        for bundle in self._kept.get(head, ()):
            self.take(bundle)
        for entries in list(self._early.values()):
            for entry in [entry for entry in entries if entry.prev == head]:
                entries.remove(entry)
                self._take_entry(entry)

    def take(self, items: Sequence[Item]) -> None:
        """Raises Forged."""
        ballots: dict[bytes, Ballot] = {}
        changed: dict[bytes, Poll] = {}
        for item in items:
            if isinstance(item, Ballot):
                ballots[item.id] = item
            elif isinstance(item, Vote):
                if poll := self._take_vote(item, ballots.get(item.ballot)):
                    changed[poll.id] = poll
            elif isinstance(item, Goodbye):
                if item.seat not in self._proofs:
                    self._prove(self._authentic(item).seat, "left", (item,))
            elif item != self.chain.entry_on(item.prev, item.seat):
                self._authentic(item)
                self._take_entry(item)
        self.news += [poll.items for poll in changed.values()]

    def proofs(self) -> dict[int, Departure]:
        """Against seats that remain, as a ballot on this head could carry them."""
        for seat, departure in list(self._proofs.items()):
            try:
                check_departure(departure, self.state, self.chain.referee.recent)
            except TooOld:
                del self._proofs[seat]
        proofs = self._proofs | self.forks_on(self.state.head)
        return {seat: proofs[seat] for seat in self.state.seats if seat in proofs}

    @property
    def proven(self) -> set[int]:
        return set(self._proofs).intersection(self.state.seats)

    def forks_on(self, head: bytes) -> dict[int, Departure]:
        seats = self.state.seats
        return {s: proof for (at, s), proof in self._forks.items() if at == head and s in seats}

    def fork_points(self) -> list[bytes]:
        """The earlier heads on which a seat that remains signed twins, latest first."""
        heads = {head for head, seat in self._forks if seat in self.state.seats}
        return sorted(filter(self.chain.step_on, heads), key=lambda h: -self.chain.numbers[h])

    def gossip(self) -> Iterator[Bundle]:
        """What is worth having besides the log, on whatever head the receiver is."""
        for departure in dict.fromkeys((*self._proofs.values(), *self._forks.values())):
            items = items_of(departure)
            if departure.seat in self.state.seats and not isinstance(items[-1], Vote):
                yield tuple(items)
        for poll in self.polls:
            if poll.ballot.step > self.state.step - _GOSSIP_STEPS:
                yield poll.items

    def _keep(self, bundle: Bundle) -> None:
        if not isinstance(bundle[0], Goodbye):
            self._kept.setdefault(bundle[0].prev, []).append(bundle)

    def _authentic(self, item: Signed) -> Signed:
        if not is_authentic(item, self.state.table, self.state.charter):
            raise Forged
        return item

    def _take_entry(self, entry: Entry) -> None:
        chain = self.chain
        if entry.prev not in chain.numbers:
            early = self._early.setdefault(entry.seat, deque(maxlen=_EARLY_PER_SEAT))
            if entry not in early:
                early.append(entry)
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
            if state is self.state and not known:
                chain.pending[entry.seat] = checked
                self.news.append((entry,))
        if known and are_twins(known, entry):
            self._prove(entry.seat, "cheated", tuple(sorted((known, entry), key=encode)))

    def _take_vote(self, vote: Vote, ballot: Ballot | None) -> Poll | None:
        """The poll, if this vote is news to it."""
        poll = self.polls.get(vote.ballot)
        if poll is None:
            poll = self._open_poll(ballot, vote) if ballot and vote.yes else None
        if poll is None or vote.seat not in poll.voters:
            return None
        votes = poll.yes if vote.yes else poll.no
        if vote.seat in votes or (vote.step, vote.prev) != (poll.ballot.step, poll.ballot.prev):
            return None
        self._authentic(vote)
        votes[vote.seat] = vote
        if not vote.yes and len(votes) == 1 and any(seat in poll.yes for seat in self._local):
            # This no releases a lock here. Its signer may vanish, and others be locked without it.
            self._effects.journal.append(encode(poll.items))
        if vote.seat in poll.yes and vote.seat in poll.no:
            self._prove(vote.seat, "cheated", (poll.yes[vote.seat], poll.no[vote.seat]))
        elif vote.yes and not poll.valid:
            self._prove(vote.seat, "cheated", (poll.ballot, vote))
        return poll

    def _open_poll(self, ballot: Ballot, vote: Vote) -> Poll | None:
        number = self.chain.numbers.get(ballot.prev)
        if number is None or (vote.step, vote.prev) != (ballot.step, ballot.prev):
            return None
        gone = {removal.seat for removal in self.state.removed if removal.step < number}
        voters = tuple(s for s in self.state.charter.seats if s not in gone | set(ballot.seats))
        in_log = (step := self.chain.step_on(ballot.prev)) is not None and step.ballot == ballot
        trusted = in_log or vote.seat in self._local
        if vote.seat not in voters or not (trusted or self.polls.has_room(ballot, vote.seat)):
            return None
        self._authentic(vote)
        try:
            valid = in_log or bool(check_ballot(ballot, self.chain.referee.recent))
        except (Foul, TooOld):
            valid = False
        poll = Poll(ballot, voters, valid)
        self.polls.open(poll, vote.seat)
        return poll

    def _prove(self, seat: int, why: Why, items: Bundle) -> None:
        departure = Departure(seat, why, tuple(map(encode, items)))
        if seat not in self.state.seats or sum(map(len, departure.evidence)) > _MAX_EVIDENCE_BYTES:
            return
        try:
            offence = check_departure(departure, self.state, self.chain.referee.recent)
        except (Foul, TooOld):
            return
        forks = [(head, seat) for head in fork_heads(departure) if (head, seat) not in self._forks]
        if sum(key[1] == seat for key in self._forks) >= _FORKS_PER_SEAT:
            forks = []
        if seat in self._proofs and not forks:
            return
        self._forks |= dict.fromkeys(forks, departure)
        if seat not in self._proofs and offence:
            who = self.state.name(seat)
            self._effects.notices.append(Notice("alert", f"{who} cheated: {offence}."))
        self._proofs.setdefault(seat, departure)
        # A vote means something only beside its ballot, so votes go round as their whole poll.
        poll = self.polls.get(items[-1].ballot) if isinstance(items[-1], Vote) else None
        bundle = poll.items if poll else items
        self._effects.journal.append(encode(bundle))
        self.news.append(bundle)
