"""Where this machine's seats sign what binds them. Each item is stored before it goes out."""

from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET

from p2p_rummy.log.bodies import Body, Play, Ready, entry_for
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.checks import Checked, Foul, check_entry
from p2p_rummy.log.entries import Ballot, Goodbye, Note, S, Vote
from p2p_rummy.log.evidence import check_ballot
from p2p_rummy.log.referee import foresee
from p2p_rummy.log.state import Moving, Readying, Sharing, State
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import Poll
from p2p_rummy.peer.seat import Seat
from p2p_rummy.rules.moves import Draw, Pass
from p2p_rummy.rules.position import Phase


class Signing:
    """`Signing` signs for this machine's seats, and checks each entry and ballot like anyone's.

    A fault of our own must stop here as an error, and never go out as a signed foul.
    """

    def __init__(self, ledger: Ledger, keyring: Keyring) -> None:
        self._ledger, self._keyring = ledger, keyring
        self._seats: dict[int, Seat] = {}
        self._seated_by: Charter | None = None
        self._prepared_on = b""
        # The entries that `prepare_shares` has made are kept by head and seat.
        self._prepared: dict[tuple[bytes, int], Checked | None] = {}

    @property
    def seats(self) -> dict[int, Seat]:
        """Our seats by number. An admission changes the charter, and may add one or re-key it."""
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

    def prepare_shares(self) -> None:
        """Work out the shares of the next deal or draw while people read the scores, or think.

        The shares stay in memory, and are stored and sent only if the log comes to call for them.
        """
        state = self._ledger.state
        if self._prepared_on != state.head and (sharing := _likely_sharing(state)):
            seats = set(self._ledger.playing).intersection(sharing.due)
            self._prepared = {(sharing.head, seat): self._duty(sharing, seat) for seat in seats}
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
        """Sign a reminder for our own journal, so that a resume knows what had happened."""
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


def _likely_sharing(state: State) -> State | None:
    """Return the state in which shares are owed, once all are ready or after a plain draw."""
    if isinstance(state.stage, Readying):
        return _if_all_sign(state, Ready())
    if not isinstance(state.stage, Moving) or state.in_play.phase is not Phase.DRAW:
        return None
    try:
        state = _if_all_sign(state, Play(str(Draw())))
        if state.position and state.position.phase is Phase.OFFER:
            state = _if_all_sign(state, Play(str(Pass())))
    except Foul:  # The rules allow no draw just now.
        return None
    is_draw = isinstance(state.stage, Sharing) and state.stage.purpose == "draw"
    return state if is_draw else None


def _if_all_sign(state: State, body: Body) -> State:
    entries = (entry_for(body, seat, state.step, state.head) for seat in state.due)
    return foresee(state, [check_entry(state, entry) for entry in entries])
