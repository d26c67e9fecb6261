"""Takes a log through the stages `header`, `form`, `signature`, `chain` and `shuffle`.

The few fouls that show on the way without the rules, such as twins, are refused as `referee`. A log
that passes may still hold others, and may be unfinished.
"""

import codecs
import json
from typing import NamedTuple

from .chain import follow
from .form import Item, read_item
from .refusal import RefusalError
from .shuffles import Shuffles
from .signatures import Signers


class Report(NamedTuple):
    heads: list[bytes]
    checked_shuffles: list[int]
    unchecked_shuffles: list[int]


def _lines(data: bytes) -> list[str]:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # A byte that does not decode becomes a lone surrogate, which the form check refuses.
    text = data.decode("utf-16", "replace") if wide else data.decode("utf-8-sig", "surrogateescape")
    *lines, last = text.split("\n")
    try:
        json.loads(last)
    except (ValueError, RecursionError):
        # With no line feed after it, this is a log that ends within a line, and not damage.
        last = ""
    return [line for line in (*lines, last) if line.strip(" \t\r")]


def _read(stage: str, line: str, *kinds: str) -> Item:
    try:
        return read_item(line, *kinds)
    except ValueError as error:
        raise RefusalError(stage, str(error)) from error


def verify(data: bytes) -> Report:
    first, *lines = _lines(data) or [""]
    header = _read("header", first, "header")
    signers = Signers(header)
    items = [_read("form", line, "entry", "vote", "ballot") for line in lines]
    for item in items:
        if item["kind"] != "ballot" and not signers.authentic(item):
            raise RefusalError("signature", f"step {item['step']}, seat {item['seat']}")
    steps = follow(signers, items)
    shuffles = Shuffles(signers.table, header["charter"]["rules"])
    for step in steps:
        shuffles.apply(step)
    heads = [signers.table, *(step.head for step in steps)]
    return Report(heads, shuffles.checked, shuffles.unchecked)
