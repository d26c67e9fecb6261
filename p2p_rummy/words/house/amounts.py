"""Numbers of things, and the values of keys, for the sentences of this package to name."""

from collections.abc import Iterable
from functools import reduce

from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import Message, say, say_as, say_n


def cards(number: int) -> Message:
    return say_n("{count} card", "{count} cards", number)


def packs(number: int) -> Message:
    return say_n("{count} pack", "{count} packs", number)


def jokers(number: int) -> Message:
    return say_n("{count} joker", "{count} jokers", number)


def from_to(low: object, high: object) -> Message:
    return say_as("range of numbers or ranks", "{low} to {high}", low=low, high=high)


def quoted(choices: Iterable[str]) -> list[str]:
    """Write the choices as a file does."""
    return [f'"{choice}"' for choice in choices]


def with_semicolons(items: Iterable[Part]) -> Part:
    return reduce(lambda first, second: say("{first}; {second}", first=first, second=second), items)
