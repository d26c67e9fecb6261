"""What this machine must remember beside its log: all that it has signed, and its reasons.

Each line goes into the effects, and so reaches the disk before anyone hears of it. The journal also
keeps its bundles by head. Whenever the log comes to a head, the ledger takes those in again, so a
seat never signs something else there.
"""

from collections.abc import Collection, Sequence

from p2p_rummy.log.encoding import encode
from p2p_rummy.log.entries import Ballot, Entry, Goodbye, Item, Note, Vote
from p2p_rummy.peer.effects import Effects

Bundle = tuple[Item, ...]  # items that are stored and sent together


class Journal:
    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._by_head: dict[bytes, list[Bundle]] = {}
        self.voted_on: set[bytes] = set()  # the ballots of which a poll is stored
        # By ballot, on whatever branch each was cast. None is ever dropped.
        self.own_votes: dict[bytes, bool] = {}
        self.set_aside: set[bytes] = set()  # the ballots that the person has given up
        self.is_paused = False

    def on(self, head: bytes) -> Sequence[Bundle]:
        return self._by_head.get(head, ())

    def last_step_signed_by(self, seats: Collection[int]) -> int:
        items = (i for bundles in self._by_head.values() for bundle in bundles for i in bundle)
        own = (i for i in items if isinstance(i, Entry | Vote) and i.seat in seats)
        return max((item.step for item in own), default=0)

    def write_down(self, bundle: Bundle) -> None:
        """Store and remember what this machine has just signed."""
        self._effects.journal.append(encode(bundle))
        self.remember(bundle)

    def keep_evidence(self, bundle: Bundle) -> None:
        """Have the bundle stored before the log is cut, or anything is signed, on account of it."""
        self._effects.evidence.append(encode(bundle))

    def remember(self, bundle: Bundle) -> None:
        """Have a bundle that is stored already at hand for when the log comes to its head."""
        if isinstance(bundle[0], Ballot):
            self.voted_on.add(bundle[0].id)
        if not isinstance(bundle[0], Goodbye | Note):
            self._by_head.setdefault(bundle[0].prev, []).append(bundle)

    def heed(self, note: Note) -> None:
        if note.says == "set aside":
            self.set_aside.add(note.about)
        else:
            self.is_paused = note.says == "paused"
