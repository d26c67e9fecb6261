"""What the machines of a table tell each other in order to stay level, and who hears it here."""

from itertools import groupby

from p2p_rummy.errors import RummyError
from p2p_rummy.peer.ballots.branch import Branch
from p2p_rummy.peer.footing import Footing
from p2p_rummy.peer.heartbeat import Attention, Heartbeat
from p2p_rummy.peer.ledger.clerk import Forged
from p2p_rummy.peer.messages import Ending, Fetch, Items, Message, Objection, Ping, Status
from p2p_rummy.peer.sync import handover
from p2p_rummy.peer.sync.doubles import Double, Witness
from p2p_rummy.peer.sync.exchange import Exchange


class Gossip:
    def __init__(self, footing: Footing, branch: Branch, heartbeat: Heartbeat) -> None:
        ledger, effects = footing.ledger, footing.effects
        self._ledger, self._presence, self._guard = ledger, footing.presence, footing.guard
        self._branch, self._heartbeat, self._effects = branch, heartbeat, effects
        self._exchange = Exchange(ledger, effects)
        self._fetching = handover.Fetching(ledger.state.charter.as_signed, effects)
        self._witness, self._double = Witness(effects), Double(ledger, footing.keyring, effects)

    @property
    def players(self) -> tuple[bytes, ...]:
        return self._exchange.players

    @property
    def links(self) -> tuple[bytes, ...]:
        return self._exchange.links

    @property
    def suspects_a_double(self) -> bool:
        """Another run may be playing this machine's seats, so this one signs no entry or vote."""
        return self._double.is_suspected

    @property
    def objection(self) -> RummyError | None:
        """An objection says that an earlier run is playing these seats, so this one must stop."""
        return self._double.objection

    def watchers_are_level(self, now: float) -> bool:
        return self._exchange.watchers_are_level(now)

    def linked(self, link: bytes, now: float) -> None:
        if link in self._exchange.players:
            self._witness.tell(link, now)
            self._announce(now, link)

    def hear(self, link: bytes, message: Message, player: bool, admitted: bool, now: float) -> None:
        """Act on a message, if its sender has the right to send that kind.

        The link may be a `player`, or else be `admitted` as a watcher, or else be a stranger.
        """
        match message:
            case Status() if admitted:
                self._hear_status(link, message, player, now)
            case Items() if player:
                self._hear_items(link, message, now)
            case Items(items, page=True) if admitted and self._guard.may_have_lost_a_move:
                self._hear_items(link, Items(self._guard.from_a_watcher(items), page=True), now)
            case Ping() | Objection() if player:
                self._hear_of_a_double(link, message, now)
            case Ending():
                self._hear_ending(link, message, now)
            case Fetch() if player and self._ledger.state.ended:
                self._effects.send(handover.answer(self._ledger.steps, message), link)

    def take_stock(self, now: float) -> list[int]:
        """Tell the restart guard who has been heard. Return the seats that hold something back."""
        self._double.pass_time(now)
        if self._guard.is_unsure:
            self._guard.hear(self._exchange.level_statuses())
        if self._guard.may_have_lost_a_move:
            self._guard.heed_watchers(self._exchange.has_a_watcher_ahead(now), now)
        return self._exchange.holding_back(now)

    def pass_on(self) -> None:
        """Send what is new in the ledger to those who depend on this machine for it."""
        self._exchange.pass_on()

    def beat(self, addresses: tuple[str, ...], attention: Attention, now: float) -> None:
        if self._heartbeat.is_due(addresses, attention, now):
            self._announce(now, *self._exchange.links)

    def _announce(self, now: float, *links: bytes) -> None:
        pings = self._heartbeat.pings() if links else []
        self._exchange.announce(pings, self._guard.awaited, now, *links)

    def _hear_status(self, link: bytes, status: Status, player: bool, now: float) -> None:
        charter = self._ledger.state.charter
        if player:
            for ping in status.pings:
                if self._presence.hear(ping, link):
                    if ping.seat in charter.seats_on(link):
                        self._witness.hear(link, ping, now)
                    for seat in charter.seats_on(charter.player(ping.seat).link):
                        signed = status.head == ping.head and seat in status.signed
                        self._ledger.forget_early(seat, ping.step + signed)
        if self._exchange.answer(link, status, now):
            self._announce(now, link)
        if player and self._ledger.state.ended and status.head != self._ledger.state.head:
            self._effects.send(handover.offer(self._ledger.steps), link)

    def _hear_of_a_double(self, link: bytes, word: Ping | Objection, now: float) -> None:
        if word.seat in self._ledger.local[:1]:
            if objection := self._double.hear(
                word, self._heartbeat.counts, self._heartbeat.addresses, now
            ):
                self._effects.send(objection, link)
        elif isinstance(word, Objection) and word.seat in self._ledger.state.charter.seats_on(link):
            self._witness.hear(link, word, now)

    def _hear_ending(self, link: bytes, ending: Ending, now: float) -> None:
        """Take in a page of a finished log, or an offer of one.

        An offer is ignored while all who remain are playing here, since no other log can then have
        the game's true end. A machine on a branch of its own always listens.
        """
        is_whole = self._ledger.playing and all(item.reachable for item in self._presence.missing)
        if not ending.offer:
            if finished := self._fetching.hear_page(link, ending, now):
                self._branch.take_over(finished)
        elif self._branch.is_its_own or not (is_whole or self._ledger.state.ended):
            self._fetching.hear_offer(link, ending, self._ledger.state.head, now)

    def _hear_items(self, link: bytes, message: Items, now: float) -> None:
        head, items = self._ledger.state.head, message.items
        # The two items of a proof belong together, whichever heads the cheat has named in them.
        is_pair = len(items) == 2 and not message.page
        by_head = groupby(items, key=lambda item: getattr(item, "prev", b""))
        try:
            for group in [items] if is_pair else [tuple(group) for _, group in by_head]:
                self._ledger.take(group)
                self._branch.settle()
        except Forged:
            pass
        self.pass_on()
        if not message.page:
            self._exchange.received(link, message.items)
        elif head != self._ledger.state.head:
            self._exchange.was_served(now)
            self._announce(now, link)
