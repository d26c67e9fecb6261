"""Catching up, a page at a time: one machine is asked, and it sends each page once."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from p2p_rummy.log.encoding import encode
from p2p_rummy.peer.messages import Items

_PATIENCE_S = 3.0
_ROUND_TRIP_S = 0.5
_SLOW_BYTES_PER_S = 16_000
_MAX_DOUBLINGS = 3


class Asking:
    """Which of the machines that are ahead is asked. One that sends nothing gives way."""

    def __init__(self) -> None:
        self._source, self._served_at = b"", 0.0

    def source(self, ahead: Collection[bytes], now: float) -> bytes:
        if ahead and (self._source not in ahead or now - self._served_at > _PATIENCE_S):
            self._source = min(ahead, key=lambda link: (link <= self._source, link))
            self._served_at = now
        return self._source

    def served(self, now: float) -> None:
        self._served_at = now


class _Sent(NamedTuple):
    head: bytes
    arrives_by: float
    tries: int


class Serving:
    """A status that crosses its page on the way is no request for another copy."""

    def __init__(self) -> None:
        self._sent: dict[bytes, _Sent] = {}

    def is_in_flight(self, link: bytes, head: bytes, now: float) -> bool:
        sent = self._sent.get(link)
        return sent is not None and sent.head == head and now < sent.arrives_by

    def note(self, link: bytes, head: bytes, pages: Sequence[Items], now: float) -> None:
        sent = self._sent.get(link)
        tries = min(sent.tries + 1, _MAX_DOUBLINGS) if sent and sent.head == head else 0
        transit_s = sum(len(encode(page)) for page in pages) / _SLOW_BYTES_PER_S
        self._sent[link] = _Sent(head, now + _ROUND_TRIP_S + transit_s * 2**tries, tries)

    def keep_only(self, links: Collection[bytes]) -> None:
        self._sent = {link: sent for link, sent in self._sent.items() if link in links}
