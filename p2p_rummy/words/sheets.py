"""Rows and columns, such as a tally or a score sheet, which each front sets out in its own way."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import sentences


@dataclass(frozen=True)
class Sheet:
    title: Part  # It may be "".
    headings: Sequence[Part]
    rows: Sequence[Sequence[Part]]  # Each has one cell for each heading.
    figures: Collection[int] = ()  # The columns, counted from 0, that hold numbers.
    # What the rows say, line by line, for a pipe or a screen reader, where columns would be lost.
    in_prose: Sequence[Part] = ()
    note: Part = ""  # It stands under the rows.


def as_paragraph(block: Part | Sheet) -> Part:
    """Run a small sheet together as prose. Anything else is prose already."""
    return (
        sentences(block.title, *block.in_prose, block.note) if isinstance(block, Sheet) else block
    )
