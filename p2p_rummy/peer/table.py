"""One machine at a table where play has begun: with a person's seat, their bots', or none."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from p2p_rummy.errors import IllegalMove
from p2p_rummy.log import bodies
from p2p_rummy.log.charter import Header
from p2p_rummy.log.checks import check_entry
from p2p_rummy.log.entries import Entry, Goodbye, is_authentic, sign
from p2p_rummy.log.state import Moving, Readying, State
from p2p_rummy.peer.ballots.voting import Voting
from p2p_rummy.peer.chat import Conversation
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.peer.ledger.chain import Chain, Replayed
from p2p_rummy.peer.ledger.ledger import Bundle, Forged, Ledger
from p2p_rummy.peer.lobby.knocks import Knocks
from p2p_rummy.peer.messages import Advert, Chat, Items, Join, Message, Ping, Refusal, Status
from p2p_rummy.peer.seat import Seat
from p2p_rummy.peer.sync.exchange import Exchange
from p2p_rummy.peer.sync.presence import Missing, Presence
from p2p_rummy.peer.sync.recall import Recall
from p2p_rummy.rules.moves import Move

_STATUS_EVERY_S = 1.0


class Table:
    """`epoch` is any number above those given to earlier runs, such as the time in microseconds."""

    def __init__(
        self,
        header: Header,
        keyring: Keyring,
        effects: Effects,
        now: float,
        epoch: int,
        stored: Replayed | None = None,
        journal: Iterable[Bundle] | None = None,
    ) -> None:
        self.header, self.charter, self.effects = header, header.charter, effects
        self.link = keyring.link
        self.seats = {
            number: Seat(number, keyring.signer(local), keyring.entropy(local))
            for local, number in enumerate(self.charter.seats_on(self.link))
        }
        self.chain = Chain(self.charter, stored, effects)
        self.ledger = Ledger(self.chain, tuple(self.seats), effects)
        self.ledger.restore(journal or ())
        self.presence = Presence(self.charter, self.link, now)
        self.recall = Recall(self.ledger, self.link, resumed=journal is not None)
        self.voting = Voting(self.ledger, self.presence, self.recall, self.seats, epoch)
        self.door = Knocks(self.charter.private, effects)
        self.addresses: tuple[str, ...] = ()
        self.give_up_after_s: float | None = None
        self.missing: list[Missing] = []
        self._exchange = Exchange(self.ledger, self.link, effects)
        self._chat = Conversation(keyring.signer(0), epoch, effects)
        self._count = epoch
        self._announced: tuple[object, ...] = ()
        self._announced_at = now
        self._may_have_lost_a_move = journal is not None

    @property
    def state(self) -> State:
        return self.chain.state

    @property
    def playing(self) -> list[int]:
        """This machine's seats that remain."""
        return [seat for seat in self.seats if seat in self.state.seats]

    @property
    def leaving(self) -> bool:
        return bool(self.seats) and set(self.playing) <= self.ledger.evidence.seats

    @property
    def asked(self) -> list[int]:
        """This machine's seats whose players have a choice to make."""
        choice = isinstance(self.state.stage, Moving | Readying)
        return self._free_to_sign() if choice else []

    def is_settled(self, now: float) -> bool:
        """Whether the others have all that they need from this machine, which is done."""
        state = self.state
        for seat in set(state.seats) - set(self.seats) - self.ledger.evidence.seats:
            ping = self.presence.pings.get(self.charter.player(seat).link)
            if not ping or not (
                (ping.head == state.head and state.ended) or self._is_out_for(ping)
            ):
                return False
        return self._exchange.watchers_are_level(now)

    def sign(self) -> Advert:
        charter = self.charter
        about = charter.name, charter.rules.name, charter.names
        return Advert(charter.id, self.link, *about, False, True, charter.private, "")

    def linked(self, link: bytes, now: float) -> None:
        if link in self._exchange.players:
            self._announce(now, link)

    def receive(self, link: bytes, message: Message, now: float) -> None:
        self.presence.pass_time(now)
        player = link in self._exchange.players
        if isinstance(message, Join) and self.seats:
            if not player and not message.watch:
                self.effects.send(Refusal("started"), link)
            elif player or self.door.lets_in(link, message, now):
                self.effects.send(self.header, link)
        elif isinstance(message, Status) and (player or self.door.is_open_to(link)):
            self._hear_status(link, message, player, now)
        elif isinstance(message, Items) and player:
            self._hear_items(link, message, now)
        elif isinstance(message, Items) and message.page and self._may_have_lost_a_move:
            # A watcher may be the only one that holds it.
            entries = tuple(item for item in message.items if isinstance(item, Entry))
            if self.door.is_open_to(link):
                self._hear_items(link, Items(entries, page=True), now)
        elif isinstance(message, Chat) and player:
            others = [other for other in self._exchange.links if other != link and self.seats]
            self._chat.hear(message, self.charter, others, now)

    def advance(self, now: float) -> bool:
        """Do one piece of what is owed. Returns whether to call again without waiting."""
        self.presence.pass_time(now)
        self._settle()
        if self.recall.is_unsure:
            self.recall.hear(self._exchange.level_statuses())
        self._look_around(now)
        acted = self.voting.vote() or self.voting.propose(now) or self._do_duty()
        self._settle()
        self._exchange.pass_on()
        stance = self._stance()
        hurry = 0.5 if any(not item.reachable for item in self.missing) else 1.0
        if stance != self._announced or now - self._announced_at >= hurry * _STATUS_EVERY_S - 0.05:
            self._announced, self._announced_at = stance, now
            self._announce(now, *self._exchange.links)
        return acted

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
        self._chat.say(text, self.charter, self._exchange.links, now)

    def give_up_on(self, seats: Iterable[int]) -> None:
        """Agree to go on without these seats, for as long as they stay missing."""
        self.presence.consent = set(seats)

    def leave(self) -> None:
        """For good, and with this machine's bots."""
        for seat in self.playing if not self.state.ended else ():
            goodbye = sign(
                Goodbye(seat=seat, step=self.state.step), self.state.table, self.seats[seat].signer
            )
            self.ledger.record((goodbye,))

    def _stance(self) -> tuple[object, ...]:
        """What others may be waiting to hear, from this machine or through it."""
        state = self.state
        theirs = [
            (state.ended and ping.head == state.head, ping.removed, ping.held, ping.give_up)
            for ping in self.presence.pings.values()
        ]
        return state.ended, state.removed, self.voting.held, set(self.presence.consent), theirs

    def _is_out_for(self, ping: Ping) -> bool:
        return set(self.seats) <= set(ping.removed)

    def _free_to_sign(self) -> list[int]:
        if self.recall.awaited or self.ledger.evidence.seats or self.voting.lock:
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
        self._settle()

    def _settle(self) -> None:
        """Apply every step that is complete."""
        while True:
            if not self.voting.change_course():
                waiting = self.chain.owing or self.voting.lock or self.voting.held
                if waiting or self.state.ended:
                    return
                self.chain.complete_step()
            self.ledger.arrive()

    def _look_around(self, now: float) -> None:
        state, proven = self.state, self.ledger.evidence.seats
        seats = [] if state.ended else [seat for seat in state.seats if seat not in proven]
        owing = self.voting.owing() + self._exchange.holding_back(now)
        self.missing = self.presence.missing(seats, owing, state.head)
        if (limit := self.give_up_after_s) is not None:
            self.give_up_on(item.seat for item in self.missing if now - item.since >= limit)

    def _announce(self, now: float, *links: bytes) -> None:
        state, pings = self.state, []
        if self.seats and links:
            self._count += 1
            seat = self.seats[min(self.seats)]
            ping = Ping(
                seat=seat.number,
                count=self._count,
                step=state.step,
                head=state.head,
                held=self.voting.held,
                removed=tuple(removal.seat for removal in state.removed),
                give_up=tuple(sorted(self.presence.absent(state.seats))),
                addresses=self.addresses,
            )
            heard = [p for p in self.presence.pings.values() if self.presence.reachable(p.seat)]
            pings = [sign(ping, state.table, seat.signer), *heard]
        self._exchange.announce(pings, self.recall.awaited, now, *links)

    def _hear_status(self, link: bytes, status: Status, player: bool, now: float) -> None:
        state = self.state
        for ping in status.pings if player else ():
            fresh = ping.seat in self.charter.seats and self.presence.is_news(ping, link)
            if fresh and is_authentic(ping, state.table, self.charter):
                self.presence.hear(ping)
                for seat in self.charter.seats_on(self.charter.player(ping.seat).link):
                    signed = status.head == ping.head and seat in status.signed
                    self.ledger.forget_early(seat, ping.step + signed)
        if self._exchange.answer(link, status, now):
            self._announce(now, link)

    def _hear_items(self, link: bytes, message: Items, now: float) -> None:
        head = self.state.head
        try:
            for _, same_head in groupby(message.items, key=lambda item: getattr(item, "prev", b"")):
                self.ledger.take(tuple(same_head))
                self._settle()
        except Forged:
            pass
        self._exchange.pass_on()
        if not message.page:
            self._exchange.received(link, message.items)
        elif head != self.state.head:
            self._exchange.asking.served(now)
            self._announce(now, link)
