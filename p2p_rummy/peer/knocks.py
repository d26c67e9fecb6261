"""Who may come in. At a private table, a person there decides."""

from typing import NamedTuple

from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.messages import Join, Rebuff
from p2p_rummy.peer.names import NAMELESS
from p2p_rummy.text import MAX_NAME_CHARS, clean

_MAX_KNOCKS = 16
_KNOCK_LASTS_S = 5.0


class DoorKnock(NamedTuple):
    link: bytes
    name: str
    watch: bool
    late: bool = False  # A late watcher means to ask to be dealt in.


class Knocks:
    def __init__(self, private: bool, effects: Effects) -> None:
        self._private, self._effects = private, effects
        self._answers: dict[bytes, bool] = {}
        self._watching: set[bytes] = set()  # let in to watch, and not to sit down
        self._knocks: dict[bytes, tuple[DoorKnock, float]] = {}

    def is_open_to(self, link: bytes) -> bool:
        return self._answers.get(link, not self._private)

    def lets_in(self, link: bytes, join: Join, now: float) -> bool:
        """Tell whether the link may come in as it asks.

        A caller who must wait, or is refused, is told so.
        """
        if self.is_open_to(link):
            return join.watch or link not in self._watching
        if link in self._answers:
            self._effects.send(Rebuff("sent away"), link)
            return False
        if link in self._knocks or len(self.waiting(now)) < _MAX_KNOCKS:
            name = clean(join.name, MAX_NAME_CHARS) or NAMELESS
            # The first request stands: what was let in can't turn out to be something else.
            knock, _ = self._knocks.get(
                link, (DoorKnock(link, name, join.watch, join.watch and join.ready), now)
            )
            self._knocks[link] = knock, now
        self._effects.send(Rebuff("wait"), link)
        return False

    def waiting(self, now: float) -> tuple[DoorKnock, ...]:
        self._knocks = {k: v for k, v in self._knocks.items() if now - v[1] < _KNOCK_LASTS_S}
        return tuple(knock for knock, _ in self._knocks.values())

    def answer(self, link: bytes, yes: bool) -> None:
        self._answers[link] = yes
        if link in self._knocks and self._knocks.pop(link)[0].watch:
            self._watching.add(link)
        if not yes:
            self._effects.send(Rebuff("sent away"), link)
