"""A script yields the step that is due, and is sent what `check` made of each seat's entry."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

from .form import Item

_Outcome = TypeVar("_Outcome")


class Entry(NamedTuple):
    seat: int
    body: Item
    prev: bytes
    context: bytes


class Due(NamedTuple):
    type: str
    seats: list[int]
    keys: set[str]  # Of the body, besides `type`.
    check: Callable[[Entry], Any]  # May raise ValueError for a value that does not decode.
    optional: frozenset[str] = frozenset()  # Keys that come all together or not at all.


Script = Generator[Due, dict[int, Any], _Outcome]
