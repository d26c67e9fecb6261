"""The person's settings. The caller supplies the functions that save a change."""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.home import Settings
from p2p_rummy.text import listing

SWITCHES = {
    "colours": ("four_colours", "Four-colour suits"),
    "bell": ("bell", "Bell"),
    "mouse": ("mouse", "Mouse"),
    "ask": ("always_ask", "Always ask me May I"),
    "follow": ("follows", "Away: agree to latecomers"),
    "ascii": ("ascii", "ASCII only"),
    "identity": ("identity", "Show my key at new tables"),
    "words": ("words", "Cards as words in --plain"),
}
FOR_A_TERMINAL = "mouse", "ascii", "words"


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

    def switch(self, words: str) -> str:
        """Carry out what follows "set", such as "bell off", and return what to say about it."""
        name, _, value = words.lower().replace("colors", "colours").partition(" ")
        if name not in SWITCHES or value not in ("on", "off"):
            raise RummyError(f"Type set, then {listing(SWITCHES, 'or')}, then on or off.")
        field, label = SWITCHES[name]
        self.change(**{field: value == "on"})
        return f"{label}: {value}."
