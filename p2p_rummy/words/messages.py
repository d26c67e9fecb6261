"""Messages. The English that is given to `say`, `say_n` and `say_as` is what the catalogue holds.

A message is a whole sentence, or a whole label, so that a translator can reorder it. Its values are
named, as in "It is {name}'s turn". A value may be text, a number, cards, a line or another message.
Cards that never change can be written in place, as in "Lay {4H 5H 6H}".
"""

from collections.abc import Iterable
from typing import Literal

from p2p_rummy.facts import Fact


class Message(Fact, frozen=True):
    english: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""
    context: str = ""


class Listed(Fact, frozen=True):
    items: tuple[object, ...]
    style: Literal["standard", "or"]


class Sentences(Fact, frozen=True):
    items: tuple[object, ...]

    def __bool__(self) -> bool:
        return bool(self.items)


def say(english: str, /, **values: object) -> Message:
    return Message(english, tuple(values.items()))


def say_n(one: str, several: str, count: int, /, **values: object) -> Message:
    """Make a message whose form depends on a number, which it may show as {count}."""
    return Message(one, (("count", count), *values.items()), several)


def say_as(context: str, english: str, /, **values: object) -> Message:
    """Make a message whose English alone would not tell a translator what it means."""
    return Message(english, tuple(values.items()), context=context)


def all_of(items: Iterable[object]) -> Listed:
    """List the items as in "Ann, Bo and Sam"."""
    return Listed(tuple(items), "standard")


def one_of(items: Iterable[object]) -> Listed:
    """List the items as in "Ann, Bo or Sam"."""
    return Listed(tuple(items), "or")


def sentences(*items: object) -> Sentences:
    """Put whole sentences one after another, and leave out any that is empty or None."""
    return Sentences(tuple(filter(None, items)))
