"""Keeping peers level: each says where it stands, and is sent what it lacks.

A lost message, a restart and a missing link are all the same case. No message has to arrive, since
the next status shows again what is lacking.

A status names its sender's head, and lists by digest what it holds besides its log. The answer is a
page of steps if the sender is behind or on another branch, and each entry, poll or proof that is
not on its list. News is also sent at once, but only to those who don't hear its author themselves.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.log.charter import Charter
from p2p_rummy.log.entries import Ballot, Entry
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.ledger.journal import Bundle
from p2p_rummy.peer.ledger.ledger import Ledger
from p2p_rummy.peer.ledger.polls import Poll
from p2p_rummy.peer.messages import MAX_DIGESTS, Items, Ping, Status, bundle_digest
from p2p_rummy.peer.sync.paging import Asking, Serving
from p2p_rummy.peer.sync.presence import OUT_OF_REACH_S

_DIRECT_S = 1.6
_FORGOTTEN_S = 10.0
# Nobody has a page to send to a status that names this step and this head.
_NOWHERE = 2**53 - 1, bytes(32)


class _Neighbour(NamedTuple):
    heard_at: float
    status: Status
    # It has the neighbour's step and head, even while its status names `_NOWHERE`.
    place: Status | Ping
    received: set[bytes]  # Of the digests that it lists, it has sent these bundles here.


class Exchange:
    def __init__(self, ledger: Ledger, effects: Effects) -> None:
        self._ledger, self._effects = ledger, effects
        self._asking, self._serving = Asking(), Serving()
        self._neighbours: dict[bytes, _Neighbour] = {}

    @property
    def players(self) -> tuple[bytes, ...]:
        """The other machines that have a seat, or had one."""
        own = self._ledger.link
        return tuple([link for link in self._charter.links if link != own])

    @property
    def _charter(self) -> Charter:
        return self._ledger.state.charter

    @property
    def links(self) -> tuple[bytes, ...]:
        """The other players' machines, and the watchers that this one serves."""
        return tuple(dict.fromkeys((*self.players, *self._neighbours)))

    def announce(
        self, pings: Sequence[Ping], doubted: Sequence[int], now: float, *links: bytes
    ) -> None:
        """Send this machine's status, with those of `pings` that a receiver may not hear itself.

        The others are asked to pass on what the `doubted` seats say, as if they were out of reach.
        """
        self._neighbours = self._heard_within(_FORGOTTEN_S, now)
        self._serving.keep_only(self._neighbours)
        near = self._heard_within(_DIRECT_S, now)
        heard = {seat for link in near for seat in self._charter.seats_on(link)}
        direct = tuple(sorted(heard.difference(doubted)))
        have = self._have()
        signed = tuple(sorted(entry.seat for (entry,) in self._ledger.open_entries.values()))
        level = [n.status for n in self._neighbours.values() if self._lacks_nothing(n, have)]
        pings = [ping for ping in pings if self._may_pass_on(ping, level)]
        state, not_asked = self._ledger.state, self._not_asked(now)
        for link in links:
            place = _NOWHERE if link in not_asked else (state.step, state.head)
            passed = tuple(ping for ping in pings if self._needs(link, ping.seat))
            self._effects.send(Status(*place, have, signed, direct, passed), link)

    def answer(self, link: bytes, status: Status, now: float) -> bool:
        """Send the link what its status shows that it lacks. Return whether it is new, or back."""
        known, seats = self._neighbours.get(link), self._charter.seats_on(link)
        place = next((ping for ping in status.pings if ping.seat in seats), status)
        received = known.received.intersection(status.have) if known else set()
        self._neighbours[link] = _Neighbour(now, status, place, received)
        if not self._serving.is_in_flight(link, status.head, now):
            pages = self._pages(link, status, now)
            for page in pages:
                self._effects.send(page, link)
            if pages:
                self._serving.note(link, status.head, pages, now)
        if self._ledger.local:
            pending = self._ledger.open_entries if status.head == self._ledger.state.head else {}
            for digest, held in (*self._ledger.gossip().items(), *pending.items()):
                if digest not in status.have:
                    self._effects.send(Items(held.items if isinstance(held, Poll) else held), link)
        return known is None or now - known.heard_at >= OUT_OF_REACH_S

    def was_served(self, now: float) -> None:
        self._asking.served(now)

    def received(self, link: bytes, bundle: Bundle) -> None:
        """Note that the link has sent this bundle, so that it no longer counts as lacking here.

        That holds even if this machine had no use for the bundle. The exception is a poll that came
        before the log had reached its head, which must come again.
        """
        neighbour, known = self._neighbours.get(link), self._ledger.history.numbers
        is_early = any(isinstance(item, Ballot) and item.prev not in known for item in bundle)
        if neighbour and neighbour.status.have and not is_early:
            neighbour.received.update({bundle_digest(bundle)}.intersection(neighbour.status.have))

    def level_statuses(self) -> dict[bytes, Status]:
        """Return, by link, the other players' statuses that list nothing this machine lacks."""
        have = self._have()
        return {
            link: neighbour.status
            for link, neighbour in self._neighbours.items()
            if link in self.players and self._lacks_nothing(neighbour, have)
        }

    def holding_back(self, now: float) -> list[int]:
        """Return the seats that claim to hold more than they have shown.

        A resumed peer waits for them.
        """
        heard = self._heard_within(OUT_OF_REACH_S, now)
        doubtful = [k for k, n in heard.items() if n.status.have or n.status.head != n.place.head]
        have = self._have() if doubtful else ()
        hiding = (link for link in doubtful if not self._lacks_nothing(heard[link], have))
        return [seat for link in hiding for seat in self._charter.seats_on(link)]

    def watchers_are_level(self, now: float) -> bool:
        near, head = self._heard_within(_DIRECT_S, now), self._ledger.state.head
        return all(n.status.head == head for link, n in near.items() if link not in self.players)

    def has_a_watcher_ahead(self, now: float) -> bool:
        """Tell whether a watcher is further on in the log than this machine.

        A machine whose seats are out counts as a watcher.
        """
        state, heard = self._ledger.state, self._heard_within(OUT_OF_REACH_S, now)
        seated = {self._charter.player(seat).link for seat in state.seats}
        return any(n.place.step > state.step for link, n in heard.items() if link not in seated)

    def pass_on(self) -> None:
        news = self._ledger.take_news()
        if self._ledger.local:
            for bundle in news:
                links = list(self.links)
                if len(bundle) == 1 and isinstance(bundle[0], Entry) and not self._ledger.must_go:
                    links = [link for link in links if self._needs(link, bundle[0].seat)]
                self._effects.send(Items(bundle), *links)

    def _pages(self, link: bytes, status: Status, now: float) -> list[Items]:
        state, history = self._ledger.state, self._ledger.history
        if status.head == state.head:
            return []
        if status.head in history.numbers:
            # A watcher gives back only what no player has: a move that its maker has lost.
            players = (
                n for k, n in self._heard_within(_DIRECT_S, now).items() if k in self.players
            )
            if self._ledger.local or all(n.place.step <= status.step for n in players):
                return [Items(history.page_from(history.numbers[status.head]), page=True)]
        elif self._ledger.local and status.step <= state.step:
            # It is on another branch, which parted from this one after it last signed here.
            signed = [history.last_signed.get(seat, 1) for seat in self._charter.seats_on(link)]
            removed, seats = state.removed, self._charter.seats_on(link)
            ballots = [r.step for r in removed if r is removed[-1] or r.seat in seats][-3:]
            firsts = {max(signed, default=status.step), *ballots}
            return [Items(history.page_from(first)) for first in firsts]
        return []

    def _not_asked(self, now: float) -> set[bytes]:
        """Return the players that may be ahead, except the one that is being asked for a page.

        If all were asked, each would send the same page.
        """
        heard, step = self._heard_within(OUT_OF_REACH_S, now), self._ledger.state.step
        ahead = {link for link in self.players if link in heard and heard[link].place.step > step}
        return (ahead - {self._asking.source(ahead, now)}) | (set(self.players) - set(heard))

    def _lacks_nothing(self, neighbour: _Neighbour, have: Sequence[bytes]) -> bool:
        status = neighbour.status
        # Its list begins with the entries of its open step, which may be complete here.
        closed = 0 if status.head == self._ledger.state.head else len(status.signed)
        loose = set(status.have[closed:])
        return status.head in self._ledger.history.numbers and loose <= neighbour.received.union(
            have
        )

    def _may_pass_on(self, ping: Ping, level: Sequence[Status]) -> bool:
        """Tell whether this machine may pass the ping on.

        A resumed peer takes such a ping as word that this machine has all that its signer had.
        """
        if ping.seat in self._ledger.local or ping.head not in self._ledger.history.numbers:
            return True
        return any(ping in status.pings and ping.step <= status.step for status in level)

    def _needs(self, link: bytes, seat: int) -> bool:
        """Tell whether the link depends on this machine for what that seat signs."""
        if seat in self._ledger.local:
            return True
        neighbour = self._neighbours.get(link)
        own = self._charter.player(seat).link == link
        return neighbour is not None and not own and seat not in neighbour.status.direct

    def _heard_within(self, seconds: float, now: float) -> dict[bytes, _Neighbour]:
        return {link: n for link, n in self._neighbours.items() if now - n.heard_at < seconds}

    def _have(self) -> tuple[bytes, ...]:
        return (*self._ledger.open_entries, *self._ledger.gossip())[:MAX_DIGESTS]
