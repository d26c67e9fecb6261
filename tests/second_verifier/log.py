"""Takes a log through its stages. A log that passes may be unfinished.

Damage outweighs any foul, so `header`, `form`, `signature` and `chain` each cover the whole log
first. Then the first foul decides between `ballot`, `shuffle` and `referee`.
"""

import codecs
import json
from collections.abc import Callable
from itertools import groupby
from typing import Any, NamedTuple

from .chain import follow
from .form import Item, read_header, read_item
from .game import Game
from .refusal import RefusalError
from .signatures import Charter, check_signatures


class Report(NamedTuple):
    heads: list[bytes]
    finished: bool
    contested: bool


def _text(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if 0 in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    # A byte that does not decode becomes a lone surrogate, which the form check refuses.
    return data.decode("utf-8-sig", "surrogateescape")


def _lines(data: bytes) -> list[str]:
    *lines, last = _text(data).split("\n")
    try:
        json.loads(last)
    except (ValueError, RecursionError):
        # With no line feed after it, this is a log that ends within a line, and not damage.
        last = ""
    return [line for line in (*lines, last) if line.strip(" \t\r")]


def _read(stage: str, reader: Callable[..., Item], *arguments: Any) -> Item:
    try:
        return reader(*arguments)
    except ValueError as error:
        raise RefusalError(stage, str(error)) from error


def verify(data: bytes) -> Report:
    first, *lines = _lines(data) or [""]
    charter = Charter(_read("header", read_header, first))
    game = Game(charter)
    kinds = "entry", "vote", "ballot"
    items = [_read("form", read_item, line, charter.version, *kinds) for line in lines]
    groups = [list(group) for _, group in groupby(items, lambda item: item["prev"])]
    check_signatures(charter, groups)
    steps = follow(charter, groups)
    for step in steps:
        game.apply(step)
    heads = [charter.table, *(step.head for step in steps if step.head)]
    return Report(heads, game.finished, game.contested)
