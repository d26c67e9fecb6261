"""All that this machine has seen signed: the chain, open ballots, and proofs against seats.

The ledger is the only way to those three. Other parts read them through its properties, and change
them through its methods.

Every item goes through `take`, whether it has come from the network, from the journal or from this
machine's own seats. There it is checked, and becomes one of three things: an entry of the open
step, a vote in a poll, or evidence against the seat that signed it. What was new is kept as news,
for the others. The ledger decides nothing: it is told when to apply a step, and when to go back.

What this machine signs is written to the journal first. Whenever the log comes to a head, all that
the journal has for that head is taken in again, so a seat never signs something else there.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.log.checks import Checked, Foul, check_entry
from p2p_rummy.log.encoding import MAX_LINE_BYTES, Malformed, encode
from p2p_rummy.log.entries import (
    Ballot,
    Departure,
    Entry,
    Goodbye,
    Item,
    Note,
    Signed,
    Step,
    Vote,
    Why,
    are_twins,
    is_authentic,
)
from p2p_rummy.log.evidence import TooOld, check_ballot, items_of
from p2p_rummy.log.referee import Referee
from p2p_rummy.log.state import Moving, State
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.chain import Chain, History
from p2p_rummy.peer.ledger.evidence import Evidence
from p2p_rummy.peer.ledger.polls import KnownPolls, Poll, Polls, Sponsor
from p2p_rummy.peer.messages import bundle_digest

Bundle = tuple[Item, ...]  # A bundle is a group of items that travel together.

_EARLY_PER_SEAT = 32
GOSSIP_STEPS = 256


class Forged(Exception):
    """A signature does not hold, so the rest of that message is not worth reading."""


@lru_cache(maxsize=128)
def _named_evidence(departure: Departure) -> tuple[bytes, Bundle]:
    """Return the digest by which a status lists this evidence, and its items."""
    items = tuple(items_of(departure))
    return bundle_digest(items), items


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


class Ledger:
    """The ledger checks and holds every signed item that this machine knows.

    `journal` is what this machine stored in earlier runs.
    """

    def __init__(
        self, chain: Chain, keyring: Keyring, journal: Iterable[Bundle], effects: Effects
    ) -> None:
        self.chain, self.link, self._effects = chain, keyring.link, effects
        self._keyring = keyring
        self._local: tuple[Charter | None, tuple[int, ...]] = None, ()
        self.polls = Polls()
        # These bundles have just been learnt, and are worth passing on.
        self._news: list[Bundle] = []
        self.evidence = Evidence(chain, effects)
        self._voted_on: set[bytes] = set()
        # This machine's vote on each ballot is kept here, on whatever branch it was cast. None is
        # ever dropped.
        self.own_votes: dict[bytes, bool] = {}
        self.set_aside: set[bytes] = set()
        self.is_paused = False  # The latest note about a pause decides this.
        # These entries, kept by seat, build on heads that are not known yet.
        self._early: dict[int, deque[Entry]] = {}
        self._kept: dict[bytes, list[Bundle]] = {}  # The journal's bundles are kept here, by head.
        self._restore(journal)

    @property
    def state(self) -> State:
        return self.chain.state

    @property
    def local(self) -> tuple[int, ...]:
        """These seats are this machine's own, with the person's first.

        A seat must have one of this machine's keys as well as its link, because anyone can name a
        watcher's link as their own. Once the person's seat has moved to another computer, this
        machine has none, not even its bots'.
        """
        charter = self.chain.state.charter
        if charter is not self._local[0]:
            seats = charter.seats_on(self.link)
            own = tuple(seat for seat in seats if charter.player(seat).key in self._keyring.keys)
            has_moved = charter.former and all(charter.player(seat).bot for seat in own)
            self._local = charter, () if has_moved else own
        return self._local[1]

    @property
    def has_lost_its_seat(self) -> bool:
        """This is true once another key has taken over the person's seat."""
        keys = self._keyring.keys
        return not self.local and any(f.player.key in keys for f in self.state.charter.former)

    def had_its_key_at(self, step: int) -> bool:
        """Tell whether the person's seat had its present key at this step."""
        return all(step > self.state.charter.held_since(seat) for seat in self.local)

    def borrows_this_link(self, player: Player) -> bool:
        """Tell whether the player claims this machine's link with someone else's key.

        The seats of a link go together, so that player's goodbye would remove the person here too.
        """
        return player.link == self.link and player.key not in self._keyring.keys

    @property
    def playing(self) -> list[int]:
        """These of this machine's seats are still in the game."""
        seats = self.chain.state.seats
        return [seat for seat in self.local if seat in seats]

    @property
    def lock(self) -> Poll | None:
        return self.polls.lock(self.chain.state.head, self.local)

    @property
    def history(self) -> History:
        return self.chain.steps

    @property
    def steps(self) -> Sequence[Step]:
        return self.chain.steps

    @property
    def referee(self) -> Referee:
        return self.chain.referee

    @property
    def known_polls(self) -> KnownPolls:
        return self.polls

    @property
    def owing(self) -> tuple[int, ...]:
        """The open step still lacks the entries of these seats."""
        return self.chain.owing

    @property
    def open_entries(self) -> Mapping[bytes, tuple[Entry]]:
        """The open step has these entries so far, by digest."""
        return self.chain.open_entries

    @property
    def must_go(self) -> set[int]:
        """These seats have said goodbye or have cheated, and no ballot has removed them yet."""
        return self.evidence.seats

    def proofs(self) -> dict[int, Departure]:
        """Return by seat the evidence that a ballot on this head could carry."""
        return self.evidence.for_ballot()

    def twins(self) -> dict[bytes, dict[int, Departure]]:
        return self.evidence.twins() if self.evidence.has_twins else {}

    @property
    def may_fork(self) -> bool:
        """The log may fork only while twins or a poll could take the place of a step."""
        open_polls = (poll for poll in self.polls if poll.alive or poll.complete)
        in_log = self.chain.numbers
        return self.evidence.has_twins or any(p.leads_to not in in_log for p in open_polls)

    @property
    def is_spoilt(self) -> bool:
        """In a spoilt hand, finality forbids this machine to sign any more entries."""
        return self.chain.finality.is_spoilt(self.state)

    @property
    def has_gone_back(self) -> bool:
        return bool(self.chain.finality.marks.final)

    def complete_step(self) -> None:
        self.chain.complete_step()
        self.arrive()

    def apply(self, step: Step) -> None:
        """Apply a step that takes the place of the open one, as a ballot does."""
        former = self.state.charter.former
        self.chain.apply(step)
        for change in self.state.charter.former[len(former) :]:
            # What the seat's earlier key has signed must not pass for the new one's.
            self.polls.renew_allowance(change.seat)
            self._early.clear()
            self.evidence.check_again()
        self.arrive()

    def make_void(self, head: bytes) -> None:
        self.polls.make_void(head, self.local)

    def take_news(self) -> list[Bundle]:
        news, self._news = self._news, []
        return news

    def record(self, bundle: Bundle) -> None:
        """Take in what this machine has just signed, and have it stored before anyone sees it."""
        self._effects.sync_journal = True
        self._write_down(bundle)
        self.take(bundle)

    def note(self, note: Note) -> None:
        self.keep_evidence((note,))
        self._heed(note)

    def keep_evidence(self, bundle: Bundle) -> None:
        """Have the bundle stored before the log is cut, or anything is signed, on account of it."""
        self._effects.evidence.append(encode(bundle))

    def signed_up_to(self) -> int:
        """Return the last step for which the journal has an entry or a vote of this machine's."""
        items = (item for bundles in self._kept.values() for bundle in bundles for item in bundle)
        own = (i for i in items if isinstance(i, Entry | Vote) and i.seat in self.local)
        return max((item.step for item in own), default=0)

    def forget_early(self, seat: int, step: int) -> None:
        """Drop the seat's early entries from this step on.

        The seat's machine has not signed from this step on, or has lost what it signed.
        """
        for entry in [entry for entry in self._early.get(seat, ()) if entry.step >= step]:
            self._early[seat].remove(entry)

    def record_entry(self, checked: Checked) -> None:
        """Add one of this machine's own entries to the open step, without checking it again.

        The journal is synced only for a move that leaves its step open. Only a move is a choice,
        and one that completes its step is in the log. For every other entry a durable log is
        enough: a seat that starts again from it signs the same bytes.
        """
        self.chain.add(checked)
        if isinstance(self.state.stage, Moving) and self.chain.owing:
            self._effects.sync_journal = True
        self._news.append((checked.entry,))
        self._write_down((checked.entry,))

    def go_back(self, head: bytes, branch: int = 0) -> bool:
        """Go back as `Chain.go_back` does, and return whether finality allowed it.

        Whatever had a meaning only on the abandoned branch is forgotten. Above all, that is
        whatever names a seat by its number: the seat may have been admitted on that branch, and the
        number may now go to somebody else.
        """
        own, cut = self.local, self.chain.steps[self.chain.numbers[head] - 1 :]
        former = self.state.charter.former
        if not self.chain.go_back(head, own, branch):
            return False
        # A move that completes its step is made durable in the log alone, which now lacks it.
        for line in (line for step in cut for line in step.signed if line.seat in own):
            is_move = isinstance(line, Entry) and "move" in line.body
            if is_move and (line,) not in self._kept.get(line.prev, ()):
                self.keep_evidence((line,))
                self._keep((line,))
        seats = self.state.charter.seats if self.state.charter.former == former else ()
        self._early = {seat: entries for seat, entries in self._early.items() if seat in seats}
        self._news.clear()
        self.evidence.check_again()
        for poll in self.polls:
            if poll.ballot.prev not in self.chain.numbers:
                self.polls.discard(poll.id)
                if poll.id in self._voted_on:
                    self._keep(poll.items)  # The log may yet come that way again.
        return True

    def arrive(self) -> None:
        """Take in the items that were waiting for the head to which the log has just come.

        What this machine once signed on that head is taken first, and then the early entries.
        """
        head = self.state.head
        for bundle in self._kept.get(head, ()):
            self._effects.sync_log = True  # A share may be about to leave for the first time.
            with suppress(Forged):
                self.take(bundle)
        for entries in list(self._early.values()):
            for entry in [entry for entry in entries if entry.prev == head]:
                entries.remove(entry)
                self._take_entry(entry)

    def take(self, items: Sequence[Item]) -> None:
        """Check the items, and file each as an entry, as part of a poll or as evidence.

        Raise `Forged` if a signature does not hold.
        """
        ballots: dict[bytes, Ballot] = {}
        changed: dict[bytes, Poll] = {}
        votes: dict[tuple[int, bytes], Vote] = {}
        for item in items:
            if isinstance(item, Note) or item.first_version > self.state.charter.version:
                continue
            if isinstance(item, Ballot):
                ballots[item.id] = item
            elif item.seat not in self.state.charter.seats:
                continue  # The signer may be a latecomer whose admission is still on its way.
            elif isinstance(item, Vote):
                if are_twins(first := votes.setdefault((item.seat, item.ballot), item), item):
                    self._prove(item.seat, "cheated", (first, item))
                if poll := self._take_vote(item, ballots.get(item.ballot), items):
                    changed[poll.id] = poll
            elif isinstance(item, Goodbye):
                if item.seat in self.state.seats and item.seat not in self.evidence.seats:
                    self._prove(self._authentic(item).seat, "left", (item,))
            elif item != self.chain.entry_on(item.prev, item.seat):
                self._authentic(item)
                self._take_entry(item)
        for poll in changed.values():
            self._news.append(poll.items)
            voted = any(seat in poll.yes or seat in poll.no for seat in self.local)
            if voted:
                self.own_votes.setdefault(poll.id, any(seat in poll.yes for seat in self.local))
            if voted and poll.id not in self._voted_on:
                self._voted_on.add(poll.id)  # This machine voted in a run whose journal is lost.
                self.keep_evidence(poll.items)

    def gossip(self) -> dict[bytes, Bundle | Poll]:
        """Return, by digest, the evidence and recent polls that are worth sending to the others.

        These are not in the log, and are of use on whatever head the receiver is.
        """
        oldest = self.state.step - GOSSIP_STEPS
        polls = [poll for poll in self.polls if poll.ballot.step > oldest]
        found: dict[bytes, Bundle | Poll] = dict(map(_named_evidence, self.evidence))
        return found | {poll.digest: poll for poll in polls}

    def _restore(self, journal: Iterable[Bundle]) -> None:
        for step in self.chain.steps:
            if step.ballot:
                self._voted_on.add(step.ballot.id)
                self.take(step.lines)
        for bundle in journal:
            if isinstance(bundle[0], Note):
                self._heed(bundle[0])
                continue
            self._keep(bundle)
            # An item may have been signed on a branch where its seat had another player.
            with suppress(Forged):
                self.take(bundle)
        self._news.clear()
        self._effects.evidence.clear()  # This evidence is stored already.

    def _heed(self, note: Note) -> None:
        if note.says != "set aside":
            self.is_paused = note.says == "paused"
        else:
            self.set_aside.add(note.about)
            self.polls.discard(note.about)

    def _write_down(self, bundle: Bundle) -> None:
        self._effects.journal.append(encode(bundle))
        self._keep(bundle)

    def _keep(self, bundle: Bundle) -> None:
        if isinstance(bundle[0], Ballot):
            self._voted_on.add(bundle[0].id)
        if not isinstance(bundle[0], Goodbye | Note):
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
                chain.add(checked)
                self._news.append((entry,))
        if known and are_twins(known, entry):
            self._prove(entry.seat, "cheated", tuple(sorted((known, entry), key=encode)))

    def _take_vote(self, vote: Vote, ballot: Ballot | None, bundle: Sequence[Item]) -> Poll | None:
        """Add the vote to its poll, opening that if need be. Return the poll if the vote is new."""
        poll = self.polls.get(vote.ballot)
        if poll is None:
            poll = self._open_poll(ballot, vote, bundle) if ballot and vote.yes else None
        if poll is None or vote.seat not in poll.voters:
            return None
        votes = poll.yes if vote.yes else poll.no
        if vote.seat in votes or (vote.step, vote.prev) != (poll.ballot.step, poll.ballot.prev):
            return None
        self._authentic(vote)
        votes[vote.seat] = vote
        if not vote.yes and len(votes) == 1 and any(seat in poll.yes for seat in self.local):
            # This no releases a lock here. Its signer may vanish, and others be locked without it.
            self.keep_evidence(poll.items)
        if vote.seat in poll.yes and vote.seat in poll.no:
            self._prove(vote.seat, "cheated", (poll.yes[vote.seat], poll.no[vote.seat]))
        return poll

    def _open_poll(self, ballot: Ballot, vote: Vote, bundle: Sequence[Item]) -> Poll | None:
        """Open a poll for the ballot and return it, or return None if the ballot is refused.

        A poll opens only on the yes of its lowest voter, who is the only one that may propose.
        """
        number, size = self.chain.numbers.get(ballot.prev), len(encode(ballot))
        if number is None or size >= MAX_LINE_BYTES or vote.ballot in self.set_aside:
            return None
        voters = tuple(seat for seat in self.state.seats_at(number) if seat not in ballot.seats)
        in_log = (step := self.history.step_on(ballot.prev)) is not None and step.ballot == ballot
        sponsor = self._sponsor(vote, bundle)
        # A poll in which this machine has voted must never be lost, or it might vote again.
        if not (in_log or vote.ballot in self._voted_on or sponsor):
            return None
        self._authentic(vote)
        valid, recent = True, self.chain.referee.recent
        try:
            if not in_log:
                check_ballot(ballot, recent)
        except TooOld:
            if not _is_well_formed(ballot, number, self.state):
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
        self.polls.open(poll, size, sponsor)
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
        if proposal.step <= self.state.charter.held_since(proposal.seat):
            return ()
        if self.polls.has_room((proposal.seat,)):
            return (proposal.seat,)
        for item in bundle:
            if isinstance(item, Vote) and item.yes and item.ballot == proposal.ballot:
                pair = proposal.seat, item.seat
                if item.seat != proposal.seat and self.polls.has_room(pair):
                    self._authentic(item)
                    return pair
        return ()

    def _prove(self, seat: int, why: Why, items: Bundle) -> None:
        if self.evidence.add(Departure(seat, why, tuple(map(encode, items)))):
            self.keep_evidence(items)
            self._news.append(items)
