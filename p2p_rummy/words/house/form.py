"""The pages on which house rules are chosen. They are data, which any front can draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say_as
from p2p_rummy.words.viewer import viewer


class Setting(NamedTuple):
    """A setting is a row that asks a question, and steps through its answers."""

    key: str
    asks: Part
    offers: Mapping[Any, Part]  # The label of each value
    value: object
    change: Callable[[Any], object]
    says: Part = ""  # Shown while the row is chosen
    # If each value has a line about it here, the values can be shown as a list.
    about: Mapping[Any, Part] | None = None

    @property
    def shown(self) -> Part:
        return self.offers[self.value]

    def after(self, steps: int) -> object:
        """Return the value that is this many steps on, going round at the ends."""
        values = list(self.offers)
        return values[(values.index(self.value) + steps) % len(values)]


class Link(NamedTuple):
    """A link is a row that leads to the page that `follow` returns, or back if that is None."""

    key: str
    label: Part
    follow: Callable[[], "Page | None"]
    about: Part | None = ""  # With None, the label has the whole row.


class Page(NamedTuple):
    title: Part
    text: Part
    rows: Callable[[], Sequence[Setting | Link]]  # The rows are made again after every change.


class OwnPages:
    """What a game adds to the form. One is made for each draft, and changes that draft in place."""

    def links(self) -> list[Link]:
        """Lead to pages for the keys that one row is not enough to edit."""
        return []

    def in_every_deal(self, setting: Setting) -> Setting:
        """Return a row that is true of the whole game, even if a deal has a rule of its own."""
        return setting


def is_at_a_form() -> bool:
    """Tell whether the viewer changes rules by answering questions, and so knows of no keys."""
    return viewer().front != "shell"


def setting_in(
    table: dict[str, Any],
    key: str,
    asks: Part,
    offers: Mapping[Any, Part],
    first: Mapping[str, Any],
    default: object = None,
) -> Setting:
    """Make the row for one key of a table of settings. The answer None leaves the key out.

    The value that the key has in the table `first` stays on offer, even if it is not a usual one.
    While the key is left out, the row shows `default`.
    """

    def change(value: object) -> None:
        table[key] = value
        if value is None:
            del table[key]

    was = first.get(key, default)
    offers = offers if was in offers else {was: _in_words(was), **offers}
    return Setting(key, asks, offers, table.get(key, default), change)


def _in_words(value: object) -> Part:
    if not isinstance(value, Iterable):
        return str(value)
    if all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return say_as("depends on the number of players", "by players")
