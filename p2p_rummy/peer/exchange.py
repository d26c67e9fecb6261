"""Keeping peers level: each says where it stands, and is sent what it lacks.

A lost message, a restart and a missing link are all the same case.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_rummy.log.entries import Entry
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.ledger import Bundle, Ledger, bundle_digest
from p2p_rummy.peer.messages import MAX_DIGESTS, Items, Ping, Status

_DIRECT_S = 1.6
_FORGOTTEN_S = 10.0


class _Neighbour(NamedTuple):
    heard_at: float
    direct: tuple[int, ...]
    head: bytes


class Exchange:
    def __init__(self, ledger: Ledger, link: bytes, effects: Effects) -> None:
        self._ledger, self._chain, self._effects = ledger, ledger.chain, effects
        self._charter = ledger.state.charter
        self._local = self._charter.seats_on(link)
        self.players = tuple({p.link: None for p in self._charter.players if p.link != link})
        self._neighbours: dict[bytes, _Neighbour] = {}

    @property
    def links(self) -> tuple[bytes, ...]:
        """The other players' machines, and the watchers that this one serves."""
        return tuple(dict.fromkeys((*self.players, *self._neighbours)))

    def announce(self, pings: Sequence[Ping], now: float, *links: bytes) -> None:
        """Send this machine's status, with those of `pings` that a receiver may not hear itself."""
        self._neighbours = {
            link: n for link, n in self._neighbours.items() if now - n.heard_at < _FORGOTTEN_S
        }
        near = [link for link, n in self._neighbours.items() if now - n.heard_at < _DIRECT_S]
        direct = tuple(sorted(seat for link in near for seat in self._charter.seats_on(link)))
        bundles = (*self._pending(), *self._ledger.gossip())
        have = tuple(map(bundle_digest, bundles))[:MAX_DIGESTS]
        state, signed = self._chain.state, tuple(sorted(self._chain.pending))
        for link in links:
            passed = tuple(ping for ping in pings if self._needs(link, ping.seat))
            self._effects.send(Status(state.step, state.head, have, signed, direct, passed), link)

    def answer(self, link: bytes, status: Status, now: float) -> bool:
        """Send what the link lacks. Returns whether it is new here."""
        new = link not in self._neighbours
        self._neighbours[link] = _Neighbour(now, status.direct, status.head)
        if not self._local:
            return new  # a watcher only listens
        chain, bundles = self._chain, list(self._ledger.gossip())
        if status.head == chain.state.head:
            bundles += self._pending()
        elif status.head in chain.numbers:
            self._effects.send(Items(chain.page(chain.numbers[status.head]), page=True), link)
        elif status.step <= chain.state.step:
            # It is on another branch, which parted from this one after it last signed here.
            signed = [chain.last_signed.get(seat, 1) for seat in self._charter.seats_on(link)]
            ballots = [removal.step for removal in chain.state.removed][-1:]
            for first in {max(signed, default=status.step), *ballots}:
                self._effects.send(Items(chain.page(first)), link)
        have = set(status.have)
        for bundle in bundles:
            if bundle_digest(bundle) not in have:
                self._effects.send(Items(bundle), link)
        return new

    def watchers_are_level(self, now: float) -> bool:
        near = {k: n for k, n in self._neighbours.items() if now - n.heard_at < _DIRECT_S}
        head = self._chain.state.head
        return all(n.head == head for link, n in near.items() if link not in self.players)

    def has_nothing_new(self, status: Status) -> bool:
        """Whether the sender holds no entry of this machine's that this machine lacks."""
        if status.head != self._chain.state.head:
            return status.step <= self._chain.state.step
        return all(seat in self._chain.pending for seat in status.signed if seat in self._local)

    def pass_on(self) -> None:
        news, self._ledger.news = self._ledger.news, []
        for bundle in news if self._local else ():
            links = list(self.links)
            if len(bundle) == 1 and isinstance(bundle[0], Entry) and not self._ledger.dossier.seats:
                links = [link for link in links if self._needs(link, bundle[0].seat)]
            self._effects.send(Items(bundle), *links)

    def _needs(self, link: bytes, seat: int) -> bool:
        """Whether the link depends on this machine for what that seat signs."""
        if seat in self._local:
            return True
        neighbour = self._neighbours.get(link)
        own = self._charter.player(seat).link == link
        return neighbour is not None and not own and seat not in neighbour.direct

    def _pending(self) -> Iterator[Bundle]:
        return ((checked.entry,) for checked in self._chain.pending.values())
