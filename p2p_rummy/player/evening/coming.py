"""Holding a deal for the guests of this computer who have not reached its lobby yet."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from p2p_rummy.peer.requests import Expect
from p2p_rummy.player.front import Scene
from p2p_rummy.player.table import TableScene


class Lobbies:
    """The lobbies in which the lender or a guest sits. Any machine may have opened them."""

    def __init__(self) -> None:
        self._told: WeakKeyDictionary[Scene, tuple[str, ...]] = WeakKeyDictionary()

    def tell_who_is_coming(self, lender: Scene | None, guests: Mapping[str, Scene | None]) -> None:
        for scene in (lender, *guests.values()):
            if not isinstance(scene, TableScene):
                continue
            snapshot = scene.player.snapshot
            if snapshot.state or snapshot.solo:
                continue
            names = tuple(name for name, at in guests.items() if _may_come(at, snapshot.table))
            if names != self._told.get(scene, ()):
                self._told[scene] = names
                scene.player.request(Expect(names))


def _may_come(scene: Scene | None, table: str) -> bool:
    if not isinstance(scene, TableScene):
        return True
    snapshot = scene.player.snapshot
    return snapshot.done or (snapshot.table == table and not snapshot.charter)
