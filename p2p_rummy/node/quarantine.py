"""Whose frames made the machine raise, and so are not listened to for a while."""

from collections import Counter
from collections.abc import Collection

# The first spell is over before anyone is asked whether to go on without a missing seat.
_FIRST_S, _LONGEST_S = 15.0, 600.0
_WARY_FOR_S = 120.0
_STRANGERS = b""


class Quarantine:
    def __init__(self) -> None:
        self._until: dict[bytes, float] = {}
        self._offences: Counter[bytes] = Counter()
        self._players: Collection[bytes] = ()
        self._wary_until = 0.0

    def holds(self, link: bytes, now: float) -> bool:
        is_held_as_a_stranger = link not in self._players and now < self._until.get(_STRANGERS, 0)
        return is_held_as_a_stranger or now < self._until.get(link, 0)

    def is_wary(self, now: float) -> bool:
        """After an error that no one link can be blamed for, links are heard one at a time."""
        return now < self._wary_until

    def be_wary(self, now: float) -> None:
        self._wary_until = now + _WARY_FOR_S

    def shut_out(self, link: bytes, players: Collection[bytes], now: float) -> float:
        """Return for how long, which doubles with each offence.

        A new key costs nothing, so from the second offence of anyone who is not among the
        `players`, all such are shut out.
        """
        self._players, offender = players, link if link in players else _STRANGERS
        spell_s = min(_FIRST_S * 2.0 ** min(self._offences[offender], 16), _LONGEST_S)
        self._until[offender if self._offences[offender] else link] = now + spell_s
        self._offences[offender] += 1
        return spell_s
