"""Handing a finished game to a seat that missed its end.

Whoever has the log offers its last step, again and again. A machine that has use for it fetches the
log a page at a time, and checks it from the first step. So it does not matter who brings it: the
program that played has usually forgotten its keys by then.
"""

from collections.abc import Sequence
from itertools import groupby

from p2p_rummy.log.charter import Charter
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.entries import Step
from p2p_rummy.log.reader import check_step
from p2p_rummy.log.referee import Cheated, Incomplete
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.ledger.chain import Replayed, page_of
from p2p_rummy.peer.messages import Ending, Fetch

# An offer is taken only once the head has stood this long, since the usual exchange may bring the
# rest.
_STILL_S = 1.0
_PATIENCE_S = 5.0  # A fetched log that has not grown for this long is begun afresh.
_MAX_SEEN = 16


def offer(steps: Sequence[Step]) -> Ending:
    return Ending(steps[-1].lines, offer=True)


def answer(steps: Sequence[Step], fetch: Fetch) -> Ending:
    return Ending(page_of(steps, fetch.step), offer=False)


class Fetching:
    """One finished log is fetched at a time. Anyone may add to it, so no stranger can stall it."""

    def __init__(self, charter: Charter, effects: Effects) -> None:
        self._charter, self._effects = charter, effects
        self._log: Replayed | None = None
        self._grew_at = 0.0
        self._offered_on = b"", 0.0
        # The logs that were fetched have their results on these heads.
        self._seen: list[bytes] = []

    def hear_offer(self, link: bytes, ending: Ending, own_head: bytes, now: float) -> None:
        if not ending.items or ending.items[0].prev in self._seen:
            return
        if self._offered_on[0] != own_head:
            self._offered_on = own_head, now
        if now - self._offered_on[1] < _STILL_S:
            return
        if self._log is None or now - self._grew_at > _PATIENCE_S:
            self._log, self._grew_at = Replayed(self._charter), now
        self._effects.send(Fetch(len(self._log) + 1), link)

    def hear_page(self, link: bytes, ending: Ending, now: float) -> Replayed | None:
        """Add a page to the fetched log. Return the log once it holds up to its signed result."""
        log = self._log
        if log is None or not ending.items:
            return None
        try:
            for _, lines in groupby(ending.items, key=lambda line: line.step):
                step = Step(tuple(lines))
                check_step(step, log.referee.state)
                log.apply(step)
                self._grew_at = now
        except (Malformed, Cheated, Incomplete):
            return None  # The page does not fit, most often because another came first.
        if not log.referee.state.ended:
            self._effects.send(Fetch(len(log) + 1), link)
            return None
        self._log, self._seen = None, [log[-1].lines[0].prev, *self._seen[:_MAX_SEEN]]
        return log
