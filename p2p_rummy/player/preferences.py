"""The person's settings. The caller supplies the functions that save a change."""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.home import Settings


class Preferences:
    """The current settings, with the means to save them and to save house rules.

    `keep_rules` takes the rules and the name wanted for them, and returns the name that they got.
    """

    def __init__(
        self,
        settings: Settings,
        keep: Callable[[Settings], None],
        keep_rules: Callable[[Rules, str], str],
    ) -> None:
        self.settings, self._keep, self.keep_rules = settings, keep, keep_rules

    def change(self, **values: object) -> None:
        self.settings = replace(self.settings, **values)
        self._keep(self.settings)
