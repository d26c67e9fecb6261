"""Entries that have overtaken the steps before them, and build on a head that is not known yet."""

from collections import deque
from collections.abc import Collection, Iterator

from p2p_rummy.log.entries import Entry

_PER_SEAT = 32


class EarlyEntries:
    def __init__(self) -> None:
        self._by_seat: dict[int, deque[Entry]] = {}

    def add(self, entry: Entry) -> None:
        entries = self._by_seat.setdefault(entry.seat, deque(maxlen=_PER_SEAT))
        if entry not in entries:
            entries.append(entry)

    def take_out(self, head: bytes) -> Iterator[Entry]:
        for entries in list(self._by_seat.values()):
            for entry in [entry for entry in entries if entry.prev == head]:
                entries.remove(entry)
                yield entry

    def forget_from(self, seat: int, step: int) -> None:
        """The seat's machine has not signed from this step on, or has lost what it signed."""
        for entry in [entry for entry in self._by_seat.get(seat, ()) if entry.step >= step]:
            self._by_seat[seat].remove(entry)

    def keep_only(self, seats: Collection[int]) -> None:
        self._by_seat = {seat: early for seat, early in self._by_seat.items() if seat in seats}
