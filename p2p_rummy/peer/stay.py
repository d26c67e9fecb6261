"""Whether this machine is in the game, on its way out or in, or done with it."""

from p2p_rummy.errors import IllegalMove
from p2p_rummy.peer.ballots.applying import Applying
from p2p_rummy.peer.ballots.course import Course
from p2p_rummy.peer.effects import Effects, Fate, Notice
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.signing import Signing
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.recall import Recall


def needs_version_2(what: str) -> str:
    return (
        f"{what} needs version 2 of the protocol. This table plays version 1, since an older "
        "p2p-rummy sat down at it."
    )


class Stay:
    """`name` is what the person is called while they have no seat."""

    def __init__(
        self,
        name: str,
        ledger: Ledger,
        signing: Signing,
        course: Course,
        presence: Presence,
        recall: Recall,
        applying: Applying,
        effects: Effects,
    ) -> None:
        self.name, self._ledger, self._signing = name, ledger, signing
        self._course, self._presence, self._recall = course, presence, recall
        self._applying, self._effects = applying, effects

    @property
    def leaving(self) -> bool:
        ledger = self._ledger
        return bool(ledger.local) and set(ledger.playing) <= ledger.evidence.seats

    @property
    def done(self) -> bool:
        """Whether the game is over for this machine, and it does not mean to come back."""
        if self._ledger.state.ended:
            return not (self._course.yields and self._course.is_on_its_own_branch)
        comes_back = self._applying.for_person or self._course.yields
        return self.leaving and not comes_back and not self._is_back_further_on()

    @property
    def fate(self) -> Fate:
        """Of its secrets, if it stops now."""
        state, local = self._ledger.state, self._ledger.local
        if not (self.done or self.leaving or not local):
            return "kept"
        if state.ended:  # for all, unless those whom it left behind were enough to go on
            goes_on = self._course.is_on_its_own_branch and len(state.out) > 1
        else:
            cheat = any(r.why == "cheated" and r.seat in local for r in state.removed)
            goes_on = not cheat and len(set(state.seats).difference(local)) > 1
        if not local and self._applying.for_person and not state.ended:
            return "former"  # it has signed, and the ballot may be on its way
        return "former" if local and goes_on and state.charter.is_living else "forgotten"

    def need_version_2(self, what: str) -> None:
        if not self._ledger.state.charter.is_living:
            raise IllegalMove(needs_version_2(what))

    def leave(self) -> None:
        self._course.stop_yielding()
        self._applying.withdraw()
        self._signing.say_goodbye()

    def sit_out(self) -> None:
        state = self._ledger.state
        self.need_version_2("Sitting out")
        if len(set(state.seats).difference(self._ledger.local)) < 2:
            raise IllegalMove("The game would end without you. Type away, and a bot plays for you.")
        if state.hand >= state.charter.last_hand:
            raise IllegalMove("This is the last deal. Type away, and a bot plays it for you.")
        self.leave()
        self.ask_to_play()

    def ask_to_play(self) -> None:
        self._course.stop_yielding()
        self.need_version_2("Being dealt in")
        self._applying.ask_for_person(self.name)

    def set_own_branch_aside(self) -> None:
        """Give up its own branch, if it has come to rejoin those without whom it went on."""
        if polls := self._course.to_set_aside():
            self._course.go_back(polls[0].ballot.prev, by_choice=True)
            for poll in polls:
                self._signing.note("set aside", poll.id)
            self._ledger.arrive()

    def leave_a_spoilt_hand(self) -> None:
        """Leave a hand in which it may sign nothing more, unless a ballot may yet deal it again."""
        ledger = self._ledger
        if not ledger.chain.finality.is_spoilt(ledger.state) or not ledger.playing:
            return
        if ledger.evidence.seats or ledger.lock:
            return
        self._signing.say_goodbye()
        text = "Cards of this deal may have shown on a branch that was given up, so you leave it."
        self._effects.notices.append(Notice("alert", text))
        if ledger.state.charter.is_living:
            self._applying.ask_for_person(self.name)

    def rejoin(self) -> None:
        """One that has come back finds that it is out, and asks to play, or that it never was."""
        if self._course.yields and not self._ledger.playing:
            self.ask_to_play()
        elif self._course.yields and not self.leaving and self._is_still_at_the_table():
            self._course.stop_yielding()

    def _is_back_further_on(self) -> bool:
        """Whether it is catching up on a log in which it was removed, and then dealt in again."""
        state, person = self._ledger.state, self._ledger.local[0]
        pings = self._presence.of_seats().values()
        is_out = state.charter.is_living and person in state.out
        return is_out and any(p.step > state.step and person not in p.removed for p in pings)

    def _is_still_at_the_table(self) -> bool:
        ledger = self._ledger
        polls = (poll for poll in ledger.polls.on(ledger.state.head) if poll.alive)
        named = any(ledger.local[0] in poll.ballot.seats for poll in polls)
        return not (named or self._recall.awaited or self._course.is_on_its_own_branch)
