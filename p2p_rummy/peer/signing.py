"""Where this machine's seats sign what binds them. Each item is stored before it goes out."""

from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET

from p2p_rummy.log.bodies import Body, Ready, entry_for
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.checks import Checked, check_entry
from p2p_rummy.log.entries import Ballot, Goodbye, Note, S, Vote
from p2p_rummy.log.evidence import check_ballot
from p2p_rummy.log.state import Readying, State
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import Poll
from p2p_rummy.peer.seat import Seat


class Signing:
    """`Signing` signs for this machine's seats, and checks each entry and ballot like anyone's.

    A fault of our own must stop here as an error, and never go out as a signed foul.
    """

    def __init__(self, ledger: Ledger, keyring: Keyring) -> None:
        self._ledger, self._keyring = ledger, keyring
        self._seats: dict[int, Seat] = {}
        self._seated_by: Charter | None = None
        self._prepared_on = b""
        # The entries that `prepare_deal` has made are kept by head and seat.
        self._prepared: dict[tuple[bytes, int], Checked | None] = {}

    @property
    def seats(self) -> dict[int, Seat]:
        charter, keyring = self._ledger.state.charter, self._keyring
        if charter is not self._seated_by:
            known, self._seats, self._seated_by = self._seats, {}, charter
            for number in self._ledger.local:
                local = keyring.keys.index(key := charter.player(number).key)
                if not (seat := known.get(number)) or seat.signer.public != key:
                    seat = Seat(number, keyring.signer(local), keyring.entropy(local))
                self._seats[number] = seat
        return self._seats

    def sign_entry(self, seat: int, body: Body) -> None:
        self._ledger.record_entry(self._checked(self._ledger.state, seat, body))

    def sign_duty(self, seat: int) -> bool:
        """Sign what the seat owes, unless that is a choice. Return whether anything was signed."""
        state = self._ledger.state
        if checked := self._prepared.pop((state.head, seat), None) or self._duty(state, seat):
            self._ledger.record_entry(checked)
        return bool(checked)

    def prepare_deal(self) -> None:
        """Work out the shares of the next deal while people read the scores.

        The shares stay in memory until the log calls for them.
        """
        state = self._ledger.state
        if isinstance(state.stage, Readying) and self._prepared_on != state.head:
            ready = [Checked(entry_for(Ready(), s, state.step, state.head)) for s in state.due]
            dealing = self._ledger.referee.foresee(ready)
            self._prepared = {
                (dealing.head, s): self._duty(dealing, s) for s in self._ledger.playing
            }
            self._prepared_on = state.head

    def propose(self, ballot: Ballot) -> None:
        referee = self._ledger.referee
        check_ballot(ballot, referee.recent)
        self._ledger.record((ballot, *self._votes(ballot, referee.voters(ballot), yes=True)))

    def vote(self, poll: Poll, yes: bool) -> None:
        self._ledger.record((*poll.items, *self._votes(poll.ballot, poll.silent, yes)))

    def say_goodbye(self) -> None:
        state = self._ledger.state
        if not state.ended:
            for seat in self._ledger.playing:
                goodbye = Goodbye(seat=seat, step=state.step, stint=state.stint(seat) or UNSET)
                self._ledger.record((self._signed(goodbye),))

    def note(self, says: Literal["paused", "back", "set aside"], about: bytes) -> None:
        note = Note(
            seat=self._ledger.local[0], step=self._ledger.state.step, says=says, about=about
        )
        self._ledger.note(self._signed(note))

    def _duty(self, state: State, seat: int) -> Checked | None:
        body = self.seats[seat].duty(state)
        return self._checked(state, seat, body) if body else None

    def _checked(self, state: State, seat: int, body: Body) -> Checked:
        return check_entry(state, self.seats[seat].entry(state, body))

    def _votes(self, ballot: Ballot, voters: Iterable[int], yes: bool) -> list[Vote]:
        step, prev = ballot.step, ballot.prev
        votes = (Vote(seat=s, step=step, prev=prev, ballot=ballot.id, yes=yes) for s in voters)
        return [self._signed(vote) for vote in votes if vote.seat in self._ledger.local]

    def _signed(self, item: S) -> S:
        return self.seats[item.seat].sign(self._ledger.state, item)
