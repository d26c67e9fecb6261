"""The goodbyes and proofs of cheating that this machine holds against seats that remain."""

from collections.abc import Iterator

from p2p_rummy.log.checks import Foul
from p2p_rummy.log.encoding import MAX_LINE_BYTES
from p2p_rummy.log.entries import Departure
from p2p_rummy.log.evidence import TooOld, check_departure, fork_heads
from p2p_rummy.peer.effects import Effects, Notice
from p2p_rummy.peer.ledger.chain import Chain

_FORKS_PER_SEAT = 8
_MAX_EVIDENCE_BYTES = MAX_LINE_BYTES // 10  # so that seven pieces, in base64, fit one ballot


class Evidence:
    def __init__(self, chain: Chain, effects: Effects) -> None:
        self._chain, self._effects = chain, effects
        self._proofs: dict[int, Departure] = {}
        self._stints: dict[int, int] = {}  # of each seat, when it said goodbye
        self._forks: dict[tuple[bytes, int], Departure] = {}  # by head and seat

    def __iter__(self) -> Iterator[Departure]:
        if not self._proofs and not self._forks:
            return iter(())
        departures = dict.fromkeys((*self._standing().values(), *self._forks.values()))
        return (departure for departure in departures if departure.seat in self._chain.state.seats)

    @property
    def seats(self) -> set[int]:
        """Those that must go. From version 2 on, all the seats of a machine go together."""
        state = self._chain.state
        if self._proofs.keys().isdisjoint(state.seats) and not self._forks:
            return set()
        seats = set(self._standing())
        return state.with_machines(seats) if state.charter.version > 1 else seats

    def add(self, departure: Departure) -> bool:
        """Whether it holds, and is news."""
        seat, state = departure.seat, self._chain.state
        if seat not in state.seats or sum(map(len, departure.evidence)) > _MAX_EVIDENCE_BYTES:
            return False
        offence = self._offence(departure)
        if offence is None:
            return False
        known = self._standing().get(seat)
        graver = known is None or (known.why == "left" and departure.why == "cheated")
        if graver:
            self._proofs[seat], self._stints[seat] = departure, state.stint(seat)
            if offence:
                notice = Notice("alert", f"{state.name(seat)} cheated: {offence}.")
                self._effects.notices.append(notice)
        return self._add_forks(departure) or graver

    def for_ballot(self) -> dict[int, Departure]:
        """By seat, what a ballot on this head could carry. What no longer holds here is dropped."""
        self._proofs = {s: p for s, p in self._proofs.items() if self._holds(p)}
        proofs = {seat: Departure(seat, "left") for seat in self.seats}
        proofs |= self._standing() | self._twins_on(self._chain.state.head)
        return {seat: proofs[seat] for seat in self._chain.state.seats if seat in proofs}

    def check_again(self) -> None:
        """Drop what does not hold on this head. After going back, a seat may be gone."""
        self._proofs = {s: p for s, p in self._proofs.items() if self._holds(p)}
        self._forks = {key: p for key, p in self._forks.items() if self._holds(p)}

    def _twins_on(self, head: bytes) -> dict[int, Departure]:
        """The twins on a head of this log. They count only if their signer had a seat there."""
        if not self._forks:
            return {}
        state = self._chain.state
        seats = set(state.seats).intersection(state.seats_at(self._chain.numbers[head]))
        return {s: proof for (at, s), proof in self._forks.items() if at == head and s in seats}

    @property
    def has_twins(self) -> bool:
        return bool(self._forks)

    def twins(self) -> dict[bytes, dict[int, Departure]]:
        """Return the proofs of twins by head and seat, for the heads of this log, latest first."""
        numbers = self._chain.numbers
        heads = sorted(
            {head for head, _ in self._forks if head in numbers}, key=lambda h: -numbers[h]
        )
        return {head: proofs for head in heads if (proofs := self._twins_on(head))}

    def _standing(self) -> dict[int, Departure]:
        """Twins never grow too old, so they stand in for a proof that has."""
        state = self._chain.state
        twins = {seat: proof for (_, seat), proof in self._forks.items()}
        return {
            seat: proof
            for seat, proof in (twins | self._proofs).items()
            if seat in state.seats
            and (proof.why != "left" or self._stints[seat] == state.stint(seat))
        }

    def _holds(self, departure: Departure) -> bool:
        is_a_seat = departure.seat in self._chain.state.charter.seats
        return is_a_seat and self._offence(departure) is not None

    def _offence(self, departure: Departure) -> str | None:
        try:
            return check_departure(departure, self._chain.state, self._chain.referee.recent)
        except (Foul, TooOld):
            return None

    def _add_forks(self, departure: Departure) -> bool:
        """Only the latest are kept, since those are where the table may have parted."""
        seat, numbers = departure.seat, self._chain.numbers
        new = {(head, seat) for head in fork_heads(departure)} - set(self._forks)
        self._forks |= dict.fromkeys(new, departure)
        own = sorted((k for k in self._forks if k[1] == seat), key=lambda k: numbers.get(k[0], 0))
        for key in own[:-_FORKS_PER_SEAT]:
            del self._forks[key]
        return bool(new.intersection(self._forks))
