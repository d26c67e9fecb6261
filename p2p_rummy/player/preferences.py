"""The person's settings. The caller supplies the functions that save a change."""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.errors import RummyError
from p2p_rummy.facts import Fact
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.home import Settings
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import one_of, say
from p2p_rummy.words.viewer import viewer

SWITCHES = {
    "colours": ("four_colours", say("Four-colour suits")),
    "bell": ("bell", say("Bell")),
    "mouse": ("mouse", say("Mouse")),
    "ask": ("always_ask", say("Always ask me May I")),
    "follow": ("follows", say("Away: agree to latecomers")),
    "ascii": ("ascii", say("ASCII only")),
    "identity": ("identity", say("Show my key at new tables")),
    "words": ("words", say("Cards as words in --plain")),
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

    def switch(self, words: str) -> Part:
        """Carry out what follows "set", such as "bell off", and return what to say about it."""
        name, _, value = words.lower().replace("colors", "colours").partition(" ")
        if name not in SWITCHES or value not in ("on", "off"):
            raise RummyError(_how_to_switch())
        field, label = SWITCHES[name]
        self.change(**{field: value == "on"})
        if value == "on":
            return say("{setting}: on.", setting=label)
        return say("{setting}: off.", setting=label)


def _how_to_switch() -> Fact:
    if not viewer().types:
        return say("There is no such setting. Choose Settings in the menu.")
    # Translators: "set", "on" and "off" are typed, and stay in English.
    return say("Type set, then {settings}, then on or off.", settings=one_of(SWITCHES))
