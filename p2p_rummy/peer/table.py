"""One machine at a table where play has begun: with a person's seat, their bots', or none.

It signs what its seats owe, and hands each message to the part that owns the answer.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from p2p_rummy.errors import IllegalMove
from p2p_rummy.log import bodies
from p2p_rummy.log.charter import Header
from p2p_rummy.log.checks import check_entry
from p2p_rummy.log.entries import Ballot, Entry, Goodbye, Vote
from p2p_rummy.log.state import Moving, Readying, State
from p2p_rummy.peer.ballots.course import Course
from p2p_rummy.peer.ballots.proposing import Proposing
from p2p_rummy.peer.ballots.voting import Voting
from p2p_rummy.peer.chat import Conversation
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.knocks import Knocks
from p2p_rummy.peer.ledger.chain import Chain
from p2p_rummy.peer.ledger.ledger import Forged, Ledger
from p2p_rummy.peer.ledger.saved import Stored
from p2p_rummy.peer.messages import Advert, Chat, Items, Join, Message, Ping, Refusal, Status
from p2p_rummy.peer.seat import Seat
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.peer.sync.exchange import Exchange
from p2p_rummy.peer.sync.presence import Presence
from p2p_rummy.peer.sync.recall import Recall
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View

_STATUS_EVERY_S = 1.0


class Table:
    """`stored` is what a resumed machine had saved."""

    def __init__(
        self,
        header: Header,
        stored: Stored | None,
        knocks: Knocks,
        keyring: Keyring,
        effects: Effects,
        now: float,
        epoch: int,
    ) -> None:
        self._header, self._effects, self.knocks = header, effects, knocks
        self.chain = Chain(header.charter, stored.steps if stored else None, effects)
        self.ledger = Ledger(self.chain, keyring.link, stored.journal if stored else (), effects)
        self.seats = {
            number: Seat(number, keyring.signer(local), keyring.entropy(local))
            for local, number in enumerate(self.ledger.local)
        }
        self.presence = Presence(self.ledger, now)
        self.recall = Recall(self.ledger, resumed=stored is not None)
        self.course = Course(self.ledger, self.presence, self.recall)
        self.voting = Voting(self.ledger, self.presence, self.recall, self.course)
        self._proposing = Proposing(self.ledger, self.presence, epoch)
        self._exchange = Exchange(self.ledger, effects)
        self._chat = Conversation(keyring.signer(0), epoch, effects)
        self._addresses: tuple[str, ...] = ()
        self._count = epoch
        self._announced: tuple[object, ...] = ()
        self._announced_at = now
        self._may_have_lost_a_move = stored is not None

    @property
    def state(self) -> State:
        return self.chain.state

    @property
    def person(self) -> int:
        """Their seat, or 0 for a watcher."""
        return min(self.seats, default=0)

    @property
    def leaving(self) -> bool:
        return bool(self.seats) and set(self.ledger.playing) <= self.ledger.evidence.seats

    @property
    def done(self) -> bool:
        return self.state.ended or self.leaving

    @property
    def asked(self) -> list[int]:
        """This machine's seats whose players have a choice to make."""
        choice = isinstance(self.state.stage, Moving | Readying)
        return self._free_to_sign() if choice else []

    def view(self, state: State) -> View | None:
        return self.seats[self.person].view(state) if self.person else None

    def describe(self, snapshot: Snapshot) -> Snapshot:
        state, charter = self.state, self.state.charter
        pings = {seat: self.presence.ping_of(seat) for seat in state.seats}
        advert = Advert.of(charter, self.ledger.link, started=True)
        return replace(
            snapshot,
            seat=self.person,
            knocks=self.knocks.waiting(snapshot.now),
            advert=None if state.ended else advert,  # a finished game leaves the list of tables
            state=state,
            view=self.view(state),
            asked=self.person in self.asked,
            missing=tuple(self.presence.missing),
            awaited=() if self.done else tuple(self.recall.awaited),
            giving_up=self.presence.consent,
            others_giving_up=frozenset(s for s, ping in pings.items() if ping and ping.give_up),
            voting=bool(self.ledger.lock or self.ledger.evidence.seats),
            done=self.done,
        )

    def is_settled(self, now: float) -> bool:
        """Whether this machine is done, and the others have all that they need from it."""
        state = self.state
        if not self.done or not self.ledger.playing:
            return self.done
        for seat in set(state.seats) - set(self.seats) - self.ledger.evidence.seats:
            ping = self.presence.pings.get(state.charter.player(seat).link)
            level = ping and state.ended and ping.head == state.head
            if not level and not (ping and set(self.seats) <= set(ping.removed)):
                return False
        return self._exchange.watchers_are_level(now)

    # From the network and the clock

    def linked(self, link: bytes, now: float) -> None:
        if link in self._exchange.players:
            self._announce(now, link)

    def receive(self, link: bytes, message: Message, now: float) -> None:
        self.presence.pass_time(now)
        player = link in self._exchange.players
        admitted = player or self.knocks.is_open_to(link)
        match message:
            case Join(watch=False) if self.seats and not player:
                self._effects.send(Refusal("started"), link)
            case Join() if self.seats and (player or self.knocks.lets_in(link, message, now)):
                self._effects.send(self._header, link)
            case Status() if admitted:
                self._hear_status(link, message, player, now)
            case Items() if player:
                self._hear_items(link, message, now)
            case Items(items, page=True) if admitted and self._may_have_lost_a_move:
                # A watcher may be the only one that holds it.
                entries = tuple(item for item in items if isinstance(item, Entry))
                self._hear_items(link, Items(entries, page=True), now)
            case Chat() if player:
                others = [other for other in self._exchange.links if other != link and self.seats]
                self._chat.hear(message, self.state.charter, others, now)

    def advance(self, now: float, addresses: tuple[str, ...], patience_s: float) -> bool:
        """Do one piece of what is owed. Returns whether to call again without waiting.

        With a finite `patience_s` it gives up on missing seats by itself.
        """
        presence, self._addresses = self.presence, addresses
        presence.pass_time(now)
        self.course.settle()
        if self.recall.is_unsure:
            self.recall.hear(self._exchange.level_statuses())
        presence.look_around(self.voting.owing() + self._exchange.holding_back(now))
        if patience_s < math.inf:
            presence.give_up_on(m.seat for m in presence.missing if now - m.since >= patience_s)
        acted = self._vote(now) or self._do_duty()
        self.course.settle()
        self._exchange.pass_on()
        hurry = 0.5 if any(not item.reachable for item in presence.missing) else 1.0
        stance = self._stance()
        if stance != self._announced or now - self._announced_at >= hurry * _STATUS_EVERY_S - 0.05:
            self._announced, self._announced_at = stance, now
            self._announce(now, *self._exchange.links)
        return acted

    def close(self) -> None:
        self._effects.forget_seat = self.done

    # From a player

    def play(self, seat: int, moves: Sequence[Move], step: int) -> None:
        """Make all of these moves or none. `step` names the state that they answer."""
        view = self.seats[seat].view(self.state)
        if view is None or step != self.state.step or seat not in self.asked:
            raise IllegalMove("The table has moved on. Look again.")
        for move in moves:
            if seat not in view.position.to_move:
                raise IllegalMove("It isn't your turn.")
            view = view.after(move)
        self._may_have_lost_a_move = False
        for move in moves:
            if seat in self.asked:
                self._publish(seat, self.seats[seat].play(self.state, move))

    def ready(self, seat: int) -> None:
        if isinstance(self.state.stage, Readying) and seat in self.asked:
            self._publish(seat, bodies.Ready())

    def say(self, text: str, now: float) -> None:
        self._chat.say(text, self.state.charter, self._exchange.links, now)

    def give_up_on(self, seats: Iterable[int]) -> None:
        self.presence.give_up_on(seats)

    def leave(self) -> None:
        for seat in self.ledger.playing if not self.state.ended else ():
            goodbye = Goodbye(seat=seat, step=self.state.step)
            self.ledger.record((self.seats[seat].sign(self.state, goodbye),))

    # Signing

    def _free_to_sign(self) -> list[int]:
        if self.recall.awaited or self.ledger.evidence.seats or self.ledger.lock:
            return []
        return [seat for seat in self.chain.owing if seat in self.seats]

    def _do_duty(self) -> bool:
        for seat in self._free_to_sign():
            if body := self.seats[seat].duty(self.state):
                self._publish(seat, body)
                return True
        return False

    def _publish(self, seat: int, body: bodies.Body) -> None:
        entry = self.seats[seat].entry(self.state, body)
        # A fault of our own must stop here as an error, and never go out as a signed foul.
        self.ledger.record_entry(check_entry(self.state, entry))
        self._exchange.pass_on()
        self.course.settle()

    def _vote(self, now: float) -> bool:
        if answer := self.voting.next_vote():
            poll, yes = answer
            self.ledger.record((*poll.items, *self._votes(poll.ballot, poll.silent, yes)))
        elif ballot := self._proposing.next_ballot(now):
            voters = self.chain.referee.voters(ballot)
            self.ledger.record((ballot, *self._votes(ballot, voters, yes=True)))
        else:
            return False
        return True

    def _votes(self, ballot: Ballot, voters: Iterable[int], yes: bool) -> list[Vote]:
        step, prev = ballot.step, ballot.prev
        votes = (Vote(seat=s, step=step, prev=prev, ballot=ballot.id, yes=yes) for s in voters)
        return [self.seats[v.seat].sign(self.state, v) for v in votes if v.seat in self.seats]

    # Staying level

    def _stance(self) -> tuple[object, ...]:
        """What others may be waiting to hear, from this machine or through it."""
        state = self.state
        theirs = [
            (state.ended and ping.head == state.head, ping.removed, ping.held, ping.give_up)
            for ping in self.presence.pings.values()
        ]
        return state.ended, state.removed, self.course.held, self.presence.consent, theirs

    def _announce(self, now: float, *links: bytes) -> None:
        state, pings = self.state, []
        if self.seats and links:
            self._count += 1
            ping = Ping(
                seat=self.person,
                count=self._count,
                step=state.step,
                head=state.head,
                held=self.course.held,
                removed=tuple(removal.seat for removal in state.removed),
                give_up=tuple(sorted(self.presence.absent())),
                addresses=self._addresses,
            )
            heard = [p for p in self.presence.pings.values() if self.presence.reachable(p.seat)]
            pings = [self.seats[self.person].sign(state, ping), *heard]
        self._exchange.announce(pings, self.recall.awaited, now, *links)

    def _hear_status(self, link: bytes, status: Status, player: bool, now: float) -> None:
        charter = self.state.charter
        for ping in status.pings if player else ():
            if self.presence.hear(ping, link):
                for seat in charter.seats_on(charter.player(ping.seat).link):
                    signed = status.head == ping.head and seat in status.signed
                    self.ledger.forget_early(seat, ping.step + signed)
        if self._exchange.answer(link, status, now):
            self._announce(now, link)

    def _hear_items(self, link: bytes, message: Items, now: float) -> None:
        head = self.state.head
        try:
            for _, same_head in groupby(message.items, key=lambda item: getattr(item, "prev", b"")):
                self.ledger.take(tuple(same_head))
                self.course.settle()
        except Forged:
            pass
        self._exchange.pass_on()
        if not message.page:
            self._exchange.received(link, message.items)
        elif head != self.state.head:
            self._exchange.was_served(now)
            self._announce(now, link)
