"""Fitting lines into a terminal's cells."""

import unicodedata
from collections.abc import Sequence

from p2p_rummy.player.lines import Line, Part, clip, line, split, width

_ASCII = str.maketrans("♣♦♥♠─│┌┐└┘┬┴═║╔╗╚╝←→↑↓▲▼■·…’", "CDHS-|++++++=|++++<>^v^v#..'")


def spread(left: Part, right: Part, cells: int, fill: str = " ") -> Line:
    """One part at each edge. The left one gives way."""
    shown = clip(right, cells * 2 // 3)
    start = clip(left, cells - width(shown))
    return line(start, fill * (cells - width(start) - width(shown)), shown)


def wrap(part: Part, cells: int, indent: int = 0) -> list[Line]:
    """Broken at spaces where it can be. Later lines are indented."""
    rows, rest = [], line(part)
    while width(rest) > cells:
        head = "".join(span.text for span in split(rest, cells + 1)[0])
        space = head.rfind(" ", indent + 1)
        row, rest = split(rest, width(head[:space]) if space > 0 else cells)
        rows.append(row)
        rest = line(" " * indent, split(rest, 1)[1] if space > 0 else rest)
    return [*rows, rest]


def flow(items: Sequence[Line], cells: int, gap: str = "  ") -> list[Line]:
    """Items side by side, in as many rows as it takes."""
    rows: list[Line] = []
    for item in items:
        if rows and width(rows[-1]) + len(gap) + width(item) <= cells:
            rows[-1] = line(rows[-1], gap, item)
        else:
            rows += wrap(item, cells, indent=3)
    return rows


def hanging(start: Line, rows: Sequence[Line]) -> list[Line]:
    """The rows in a column, with `start` before the first."""
    first, *rest = rows or [[]]
    return [line(start, first), *(line(" " * width(start), row) for row in rest)]


def fitted(rows: Sequence[Line], height: int) -> list[Line]:
    return [*rows[:height], *([] for _ in range(height - len(rows)))]


def to_ascii(text: str) -> str:
    """As wide as it was, so that columns stay straight."""

    def plain(char: str) -> str:
        base = unicodedata.normalize("NFKD", char)[0]
        return (base if base.isascii() else "?") * width(char)

    return "".join(char if char.isascii() else plain(char) for char in text.translate(_ASCII))
