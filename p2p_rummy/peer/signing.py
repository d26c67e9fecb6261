"""Where this machine's seats sign what binds them. Each item is stored before it goes out."""

from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET

from p2p_rummy.log.bodies import Body
from p2p_rummy.log.checks import check_entry
from p2p_rummy.log.entries import Ballot, Goodbye, Note, S, Vote
from p2p_rummy.log.evidence import check_ballot
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import Poll
from p2p_rummy.peer.seat import Seat


class Signing:
    """A fault of our own must stop here as an error, and never go out as a signed foul."""

    def __init__(self, ledger: Ledger, keyring: Keyring) -> None:
        self._ledger, self._keyring = ledger, keyring
        self._seats: dict[int, Seat] = {}

    @property
    def seats(self) -> dict[int, Seat]:
        if tuple(self._seats) != self._ledger.local:
            self._seats = {
                number: Seat(number, self._keyring.signer(local), self._keyring.entropy(local))
                for local, number in enumerate(self._ledger.local)
            }
        return self._seats

    def sign_entry(self, seat: int, body: Body) -> None:
        state = self._ledger.state
        self._ledger.record_entry(check_entry(state, self.seats[seat].entry(state, body)))

    def propose(self, ballot: Ballot) -> None:
        referee = self._ledger.chain.referee
        check_ballot(ballot, referee.recent)
        self._ledger.record((ballot, *self._votes(ballot, referee.voters(ballot), yes=True)))

    def vote(self, poll: Poll, yes: bool) -> None:
        self._ledger.record((*poll.items, *self._votes(poll.ballot, poll.silent, yes)))

    def say_goodbye(self) -> None:
        state = self._ledger.state
        for seat in self._ledger.playing if not state.ended else ():
            goodbye = Goodbye(seat=seat, step=state.step, stint=state.stint(seat) or UNSET)
            self._ledger.record((self._signed(goodbye),))

    def note(self, says: Literal["paused", "back", "set aside"], about: bytes) -> None:
        note = Note(
            seat=self._ledger.local[0], step=self._ledger.state.step, says=says, about=about
        )
        self._ledger.note(self._signed(note))

    def _votes(self, ballot: Ballot, voters: Iterable[int], yes: bool) -> list[Vote]:
        step, prev = ballot.step, ballot.prev
        votes = (Vote(seat=s, step=step, prev=prev, ballot=ballot.id, yes=yes) for s in voters)
        return [self._signed(vote) for vote in votes if vote.seat in self._ledger.local]

    def _signed(self, item: S) -> S:
        return self.seats[item.seat].sign(self._ledger.state, item)
