"""The people for whom a deal waits, though they have not sat down."""

from collections import deque
from collections.abc import Iterable, Sequence

from p2p_rummy.log.charter import Player
from p2p_rummy.peer.messages import MAX_COMING
from p2p_rummy.text import clean, folded

_MAX_EXCUSED = 256


class Expected:
    """A return match expects the `last_players`. Any seat may also name people who are coming."""

    def __init__(self, last_players: Sequence[str]) -> None:
        self._last_players = last_players
        self._coming: dict[bytes, Sequence[str]] = {}  # by the link that named them
        # Seats go on naming whoever is in a menu, so those who need no waiting for are remembered.
        self._excused: deque[str] = deque(maxlen=_MAX_EXCUSED)

    def hear(self, link: bytes, names: Sequence[str]) -> None:
        self._coming[link] = shown_names(names)

    def absent_from(self, players: Iterable[Player]) -> tuple[str, ...]:
        seated = {folded(player.name) for player in players}
        names = {folded(name): name for name in (*self._last_players, *self._named)}
        return tuple(name for key, name in names.items() if key not in seated)[:MAX_COMING]

    def see_off(self, player: Player) -> None:
        self._coming.pop(player.link, None)
        self._excused.append(folded(player.name))

    def give_up(self) -> None:
        self._excused += set(map(folded, self._named))
        self._last_players = ()

    @property
    def _named(self) -> list[str]:
        named = (name for names in self._coming.values() for name in names)
        return [name for name in named if folded(name) not in self._excused]


def shown_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(clean, names)))
