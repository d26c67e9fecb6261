"""Catching up, a page at a time: one machine is asked, and it sends each page once."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from p2p_rummy.log.encoding import encode
from p2p_rummy.peer.messages import Items

_PATIENCE_S = 3.0
_ROUND_TRIP_S = 0.5
_SLOW_BYTES_PER_S = 16_000
_MAX_DOUBLINGS = 3
_HEADS_KEPT = 4


class Asking:
    """`Asking` picks which machine to ask, of those ahead. One that sends nothing is replaced."""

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
    arrives_by: float
    tries: int


class Serving:
    """`Serving` remembers the pages on their way, so that none is sent again too soon.

    A status that crosses its page on the way is not a request for another copy.
    """

    def __init__(self) -> None:
        # The pages are noted by link, and by the head that the link's status named.
        self._sent: dict[bytes, dict[bytes, _Sent]] = {}

    def is_in_flight(self, link: bytes, head: bytes, now: float) -> bool:
        sent = self._sent.get(link, {}).get(head)
        return sent is not None and now < sent.arrives_by

    def note(self, link: bytes, head: bytes, pages: Sequence[Items], now: float) -> None:
        sent = self._sent.setdefault(link, {})
        tries = min(sent.pop(head).tries + 1, _MAX_DOUBLINGS) if head in sent else 0
        transit_s = sum(len(encode(page)) for page in pages) / _SLOW_BYTES_PER_S
        sent[head] = _Sent(now + _ROUND_TRIP_S + transit_s * 2**tries, tries)
        if len(sent) > _HEADS_KEPT:
            del sent[next(iter(sent))]

    def keep_only(self, links: Collection[bytes]) -> None:
        self._sent = {link: sent for link, sent in self._sent.items() if link in links}
