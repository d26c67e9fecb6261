"""The person's settings. Whoever makes these says how a change is kept."""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.store.home import Settings


class Preferences:
    def __init__(self, settings: Settings, keep: Callable[[Settings], None]) -> None:
        self.settings, self._keep = settings, keep

    def change(self, **values: object) -> None:
        self.settings = replace(self.settings, **values)
        self._keep(self.settings)
