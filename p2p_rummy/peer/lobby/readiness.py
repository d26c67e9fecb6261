"""Whether the person is ready for the deal.

They agree to the table that they see, so their "ready" lapses if that changes in a way that could
deceive them.

Someone new may sit down without it lapsing. It lapses when the opener changes the rules, the bots
or the seating, and when a name that has been in this lobby can no longer be shown to be the same
person.
"""

from typing import NamedTuple

from p2p_rummy.log.charter import Charter, Player
from p2p_rummy.peer import notices
from p2p_rummy.peer.effects import Effects
from p2p_rummy.peer.notices import Notice
from p2p_rummy.text import folded

_MAX_NAMES = 1000


class _Seen(NamedTuple):
    """`key` signs for one seat. `identity` lasts, and is what messages call a person's key."""

    key: bytes
    identity: bytes  # the last that came with the name, even if none does now


class Readiness:
    def __init__(self, effects: Effects) -> None:
        self.is_ready = False
        self._effects = effects
        self._last: Charter | None = None
        self._seen: dict[str, _Seen] = {}  # Players are kept by folded name, even after they leave.

    def follow(self, charter: Charter) -> None:
        """Take note of the latest draft, whose vouchers have been checked."""
        alerts = self._changes(charter)
        self._last = charter
        self._effects.notices += alerts
        if alerts and self.is_ready:
            self.is_ready = False
            self._effects.notices.append(notices.NoLongerReady())

    def _changes(self, charter: Charter) -> list[Notice]:
        last = self._last
        alerts = _by_the_opener(last, charter) if last else []
        for player in charter.players:
            name = folded(player.name)
            seen = self._seen.get(name, _Seen(player.key, player.identity))
            if not last or player not in last.players:
                self._seen[name] = _Seen(player.key, player.identity or seen.identity)
                if change := _change(player, seen):
                    alerts.append(change)
        if len(self._seen) > _MAX_NAMES:
            # Forgetting a name would let someone take it unnoticed, so that raises an alert too.
            self._seen = {name: self._seen[name] for name in map(folded, charter.names)}
            alerts.append(notices.TooManyNames())
        return alerts


def _by_the_opener(last: Charter, charter: Charter) -> list[Notice]:
    """Say what the opener has changed between two drafts."""
    before, now = ([player.key for player in each.players] for each in (last, charter))
    bots = [{player.key for player in each.players if player.bot} for each in (last, charter)]
    changes = {
        notices.RulesChanged: (last.rules, last.hands) != (charter.rules, charter.hands),
        notices.BotsChanged: bots[0] != bots[1],
        notices.SeatingChanged: [k for k in before if k in now] != [k for k in now if k in before],
    }
    return [notice(charter.names[0]) for notice, has in changes.items() if has]


def _change(player: Player, seen: _Seen) -> Notice | None:
    """Say how the player differs from the last of that name, if they may be someone else."""
    if player.identity and seen.identity:
        return None if player.identity == seen.identity else notices.ShowsAnotherKey(player.spelt)
    if player.key != seen.key:
        return notices.SatDownAnew(player.spelt)
    return notices.ShowsNoKey(player.spelt) if seen.identity and not player.identity else None
