"""One machine at a table where play has begun: with a person's seat, their bots', or none.

It joins the parts up, hands each message to the one that owns the answer, and does what is owed.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from p2p_rummy.errors import IllegalMove
from p2p_rummy.log import bodies
from p2p_rummy.log.charter import Header
from p2p_rummy.log.entries import Application
from p2p_rummy.log.state import Moving, Readying, State
from p2p_rummy.peer.ballots.applicants import Applicants, motion_for
from p2p_rummy.peer.ballots.applying import Applying
from p2p_rummy.peer.ballots.course import Course
from p2p_rummy.peer.ballots.motions import PAUSE, Motions
from p2p_rummy.peer.ballots.proposing import Proposing
from p2p_rummy.peer.ballots.sitting_out import SittingOut
from p2p_rummy.peer.ballots.voting import Voting
from p2p_rummy.peer.chat import Conversation
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.finality import Marks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.knocks import Knocks
from p2p_rummy.peer.ledger.chain import Chain
from p2p_rummy.peer.ledger.ledger import Forged, Ledger
from p2p_rummy.peer.ledger.saved import Stored
from p2p_rummy.peer.messages import (
    Advert,
    Chat,
    Ending,
    Fetch,
    Items,
    Join,
    Message,
    Objection,
    Ping,
    Refusal,
    Status,
)
from p2p_rummy.peer.pulse import Pulse
from p2p_rummy.peer.seat import Seat
from p2p_rummy.peer.signing import Signing
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.peer.stay import Stay
from p2p_rummy.peer.sync import handover
from p2p_rummy.peer.sync.doubles import Double, Witness
from p2p_rummy.peer.sync.exchange import Exchange
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.recall import Recall
from p2p_rummy.rules import engine
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View

_ENTRANT_PATIENCE_S = 5.0


class Table:
    """`stored` is what a resumed machine had saved. With `rejoin` it asks to play if it is out."""

    def __init__(
        self,
        header: Header,
        stored: Stored | None,
        knocks: Knocks,
        keyring: Keyring,
        effects: Effects,
        now: float,
        epoch: int,
        *,
        name: str = "",
        rejoin: bool = False,
        follows: bool = False,
    ) -> None:
        self._header, self._effects, self.knocks = header, effects, knocks
        steps, marks = (stored.steps, stored.marks) if stored else (None, Marks())
        self.chain = Chain(header.charter, steps, marks, effects)
        self.ledger = ledger = Ledger(
            self.chain, keyring, stored.journal if stored else (), effects
        )
        self.presence = presence = Presence(ledger, now)
        self.recall = Recall(ledger, resumed=stored is not None)
        self.course = Course(ledger, presence, self.recall, effects, yields=rejoin)
        self.motions = motions = Motions(ledger, presence, effects, follows)
        self.applicants = Applicants(ledger, motions)
        self.applying = Applying(ledger, presence, motions, keyring, effects)
        self.voting = Voting(ledger, presence, self.recall, self.course, motions)
        self._proposing = Proposing(ledger, presence, motions, self.applicants, epoch)
        self._exchange = Exchange(ledger, effects)
        self._fetching = handover.Fetching(header, effects)
        self._witness, self.double = Witness(effects), Double(ledger, keyring, effects)
        self._sitting_out = sitting_out = SittingOut(ledger, presence)
        self._pulse = Pulse(ledger, presence, self.course, motions, sitting_out, keyring, epoch)
        self._chat = Conversation(keyring.signer(0), epoch, effects)
        self.signing = Signing(ledger, keyring)
        self.stay = Stay(
            name,
            ledger,
            self.signing,
            self.course,
            presence,
            self.recall,
            self.applying,
            sitting_out,
            effects,
        )
        self._ready_for = 0  # the hand for which the person has said so

    @property
    def state(self) -> State:
        return self.chain.state

    @property
    def seats(self) -> dict[int, Seat]:
        return self.signing.seats

    @property
    def person(self) -> int:
        """Their seat, or 0 for a watcher."""
        return min(self.ledger.local, default=0)

    @property
    def asked(self) -> list[int]:
        """This machine's seats whose players have a choice to make."""
        choice = isinstance(self.state.stage, Moving | Readying)
        return self._free_to_sign() if choice and not self.motions.stopped else []

    @property
    def is_returning(self) -> bool:
        """Whether the person is out, and asks to be dealt in again."""
        return self.person in self.state.out and self.applying.for_person

    def view(self, state: State) -> View | None:
        return self.seats[self.person].view(state) if self.person else None

    def describe(self, snapshot: Snapshot) -> Snapshot:
        state, motions, playing = self.state, self.motions, self.ledger.playing
        pings = self.presence.of_seats()
        back = {seat for seat, ping in pings.items() if not ping.stands_on(PAUSE)}
        ahead = all(map(self.presence.is_far_ahead, pings.values()))
        advert = Advert.of(state.charter, self.ledger.link, started=True)
        return replace(
            snapshot,
            seat=self.person,
            knocks=self.knocks.waiting(snapshot.now),
            advert=None if state.ended else advert,  # a finished game leaves the list of tables
            state=state,
            view=self.view(state),
            is_seated=bool(playing) and not self.stay.leaving and not self.course.yields,
            asked=self.person in self.asked and not self._is_eager(self.person),
            missing=tuple(self.presence.missing),
            awaited=tuple(self.recall.awaited) if playing and not self.stay.done else (),
            giving_up=self.presence.consent,
            others_giving_up=frozenset(seat for seat, ping in pings.items() if ping.give_up),
            dropped_by_some=any(self.person in ping.give_up for ping in pings.values()),
            voting=bool(self.ledger.lock or self.ledger.evidence.seats),
            catching_up=not playing and (ahead if pings else not self.presence.pings),
            motions=motions.proposed() if playing or self.is_returning else (),
            unaware=tuple(motions.unaware_of_pause()),
            sitting_out=self._sitting_out.is_wished and not self.stay.leaving,
            applicants=self.applicants.describe() if playing else (),
            applying=self.applying.player.name if self.applying.player else "",
            is_welcome=self.applying.is_welcome,
            paused=motions.stopped if playing else motions.looks_stopped,
            here=tuple(sorted(back if motions.is_resting else back.union(playing))),
            muted=motions.muted,
            away=frozenset(ping.seat for ping in pings.values() if ping.away),
            done=self.stay.done,
            turned_away=self.double.objection,
        )

    def is_settled(self, now: float) -> bool:
        """Whether this machine is done, and the others have all that they need from it."""
        state = self.state
        if not self.stay.done or not self.ledger.playing:
            return self.stay.done
        for seat in set(state.seats) - set(self.seats) - self.ledger.evidence.seats:
            ping = self.presence.pings.get(state.charter.player(seat).link)
            level = ping and state.ended and ping.head == state.head
            if not level and not (ping and set(self.ledger.playing) <= set(ping.removed)):
                return False
        return self._exchange.watchers_are_level(now)

    # From the network and the clock

    def linked(self, link: bytes, now: float) -> None:
        if link in self._exchange.players:
            self._witness.tell(link, now)
            self._announce(now, link)

    def receive(self, link: bytes, message: Message, now: float) -> None:
        self.presence.pass_time(now)
        player = link in self.state.charter.links and link != self.ledger.link
        admitted = player or self.knocks.is_open_to(link)
        match message:
            case Join(watch=False) if self.person and not player:
                self._effects.send(Refusal("started"), link)
            case Join() if self.person and (player or self.knocks.lets_in(link, message, now)):
                self._effects.send(self._header, link)
            case Status() if admitted:
                self._hear_status(link, message, player, now)
            case Items() if player:
                self._hear_items(link, message, now)
            case Items(items, page=True) if admitted and self.recall.may_have_lost_a_move:
                self._hear_items(link, Items(self.recall.from_a_watcher(items), page=True), now)
            case Application() if (
                admitted and self.ledger.playing and self.state.charter.allows_motions
            ):
                own = message.player.link == link
                if (own or player) and self.applicants.hear(message, now) and own:
                    self._effects.send(message, *(p for p in self._exchange.players if p != link))
            case Ping() | Objection() if player:
                self._hear_of_a_double(link, message, now)
            case Ending():
                self._hear_ending(link, message, now)
            case Fetch() if player and self.state.ended:
                self._effects.send(handover.answer(self.chain.steps, message), link)
            case Chat() if (admitted and self._hears_watchers) if message.watcher else player:
                others = [other for other in self._exchange.links if other != link and self.person]
                self._chat.hear(message, self.state.charter, others, now)

    def advance(
        self, now: float, addresses: tuple[str, ...], away: bool, patience_s: float
    ) -> bool:
        """Do one piece of what is owed. Returns whether to call again without waiting.

        With a finite `patience_s` it gives up on missing seats by itself.
        """
        self.presence.pass_time(now)
        self.double.pass_time(now)
        self.stay.set_own_branch_aside()
        self.course.settle()
        if self.recall.is_unsure:
            self.recall.hear(self._exchange.level_statuses())
        if self.recall.may_have_lost_a_move:
            self.recall.heed_watchers(self._exchange.has_a_watcher_ahead(now), now)
        self.presence.look_around(self.voting.owing() + self._exchange.holding_back(now))
        self.stay.leave_a_spoilt_hand()
        if self.state.charter.allows_motions:
            self._come_and_go(now)
        self._run_out_of_patience(now, patience_s)
        if acted := self._vote(now) or self._do_duty():
            self.course.settle()
        self._exchange.pass_on()
        if self._pulse.is_due(addresses, away, now):
            self._announce(now, *self._exchange.links)
        return acted

    def close(self) -> None:
        self._effects.fate = self.stay.fate

    # From a player

    def play(self, seat: int, moves: Sequence[Move], step: int) -> None:
        """Make all of these moves or none. `step` names the state that they answer."""
        view = self.seats[seat].view(self.state)
        if view is None or step != self.state.step or seat not in self.asked:
            raise IllegalMove("The table has moved on. Look again.")
        for move in moves:
            if seat not in engine.to_move(view.position):
                raise IllegalMove("It isn't your turn.")
            view = view.after(move)
        self.recall.has_moved()
        for move in moves:
            if seat in self.asked:
                self._publish(seat, self.seats[seat].play(self.state, move))

    def ready(self, seat: int) -> None:
        if isinstance(self.state.stage, Readying):
            self._ready_for = self.state.hand if seat == self.person else self._ready_for
            if seat in self.asked:
                self._publish(seat, bodies.Ready())

    def say(self, text: str, now: float) -> None:
        watcher = "" if self.person else self.stay.name
        if watcher and not self._hears_watchers:
            self.stay.need_version_2("A watcher's chat")
            raise IllegalMove("The table has muted its watchers.")
        self._chat.say(text, self.state.charter, self._exchange.links, now, watcher)

    def give_up_on(self, seats: Iterable[int]) -> None:
        self.presence.give_up_on(seats)

    # Coming and going

    @property
    def _hears_watchers(self) -> bool:
        return self.state.charter.allows_motions and not self.motions.muted

    def _come_and_go(self, now: float) -> None:
        self.stay.rejoin()
        self.stay.go_once_it_is_safe(now)
        if says := self.motions.tend(now):
            self.signing.note(says, self.state.head)
        if application := self.applying.application(now):
            self._effects.send(application, *self._exchange.players)
            if application.player.bot and self.applicants.hear(application, now):
                self.motions.answer(motion_for(application.player), True)
        self.applicants.tend(now)

    def _run_out_of_patience(self, now: float, patience_s: float) -> None:
        """Nobody is asked about an entrant who stalls, if the table then goes on as it was."""
        presence, state = self.presence, self.state
        entrants = {s for s in state.entrants if state.with_machines([s]) <= set(state.entrants)}
        if entrants and not state.is_majority_without(entrants):
            entrants.intersection_update(state.newcomers)  # or the game would be contested
        late = {
            item.seat
            for item in presence.missing
            if now - item.since >= patience_s
            or (item.seat in entrants and now - item.since >= _ENTRANT_PATIENCE_S)
        }
        if not self.motions.stopped:
            presence.give_up_on(late if patience_s < math.inf else late | presence.consent)

    # What is owed

    def _free_to_sign(self) -> list[int]:
        ledger = self.ledger
        due = [seat for seat in self.chain.owing if seat in ledger.local]
        if not due or self.recall.awaited or ledger.evidence.seats or ledger.lock:
            return []
        if self.chain.finality.is_spoilt(self.state) or self.double.is_suspected:
            return []
        return [] if self.applicants.is_holding or self.recall.awaits_a_watcher else due

    def _is_eager(self, seat: int) -> bool:
        """Whoever asked to be dealt in, or was ready before someone was, is not asked again."""
        state = self.state
        was_ready = seat == self.person and self._ready_for == state.hand
        return isinstance(state.stage, Readying) and (was_ready or seat in state.entrants)

    def _do_duty(self) -> bool:
        self.signing.prepare_deal()
        for seat in self._free_to_sign():
            if self._is_eager(seat) and not self.motions.stopped:
                self._publish(seat, bodies.Ready())
                return True
            if self.signing.sign_duty(seat):
                self._exchange.pass_on()
                return True
        return False

    def _publish(self, seat: int, body: bodies.Body) -> None:
        """Sign it, queue its frames, and apply the step if that completes it."""
        self.signing.sign_entry(seat, body)
        self._exchange.pass_on()
        self.course.settle()

    def _vote(self, now: float) -> bool:
        if self.double.is_suspected:
            return False
        if answer := self.voting.next_vote():
            self.signing.vote(*answer)
        elif ballot := self._proposing.next_ballot(now):
            if ballot.absent:
                self.course.stop_yielding()  # its player has chosen to go on without them
            self.signing.propose(ballot)
        else:
            return False
        return True

    # Staying level

    def _announce(self, now: float, *links: bytes) -> None:
        pings = self._pulse.pings() if links else []
        self._exchange.announce(pings, self.recall.awaited, now, *links)

    def _hear_status(self, link: bytes, status: Status, player: bool, now: float) -> None:
        charter = self.state.charter
        for ping in status.pings if player else ():
            if self.presence.hear(ping, link):
                if ping.seat in charter.seats_on(link):
                    self._witness.hear(link, ping, now)
                for seat in charter.seats_on(charter.player(ping.seat).link):
                    signed = status.head == ping.head and seat in status.signed
                    self.ledger.forget_early(seat, ping.step + signed)
        if self._exchange.answer(link, status, now):
            self._announce(now, link)
        if player and self.state.ended and status.head != self.state.head:
            self._effects.send(handover.offer(self.chain.steps), link)

    def _hear_of_a_double(self, link: bytes, word: Ping | Objection, now: float) -> None:
        if word.seat == self.person:
            if objection := self.double.hear(word, self._pulse.counts, self._pulse.addresses, now):
                self._effects.send(objection, link)
        elif isinstance(word, Objection) and word.seat in self.state.charter.seats_on(link):
            self._witness.hear(link, word, now)

    def _hear_ending(self, link: bytes, ending: Ending, now: float) -> None:
        """While all who remain are playing here, no log can have the game's true end."""
        is_whole = self.ledger.playing and all(item.reachable for item in self.presence.missing)
        if not ending.offer:
            if finished := self._fetching.hear_page(link, ending, now):
                self.course.take_over(finished)
        elif self.course.is_on_its_own_branch or not (is_whole or self.state.ended):
            self._fetching.hear_offer(link, ending, self.state.head, now)

    def _hear_items(self, link: bytes, message: Items, now: float) -> None:
        head, items = self.state.head, message.items
        # The two items of a proof belong together, whichever heads the cheat has named in them.
        is_pair = len(items) == 2 and not message.page
        by_head = groupby(items, key=lambda item: getattr(item, "prev", b""))
        try:
            for group in [items] if is_pair else [tuple(group) for _, group in by_head]:
                self.ledger.take(group)
                self.course.settle()
        except Forged:
            pass
        self._exchange.pass_on()
        if not message.page:
            self._exchange.received(link, message.items)
        elif head != self.state.head:
            self._exchange.was_served(now)
            self._announce(now, link)
