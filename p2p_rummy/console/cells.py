"""Fitting lines into a terminal's cells."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from wcwidth import wcwidth

from p2p_rummy.words.lines import Line, Part, Span, line

_ASCII = str.maketrans("♣♦♥♠─│┌┐└┘┬┴═║╔╗╚╝←→↑↓▲▼■·…’▄▀█", "CDHS-|++++++=|++++<>^v^v#..'   ")


def sized(part: Part) -> Line:
    """Return the line with each span cut or padded to the width that it asks for."""
    given = line(part)
    if not any(span.cells for span in given):
        return given
    spans: Line = []
    for span in given:
        fit = pad if span.fills else clip
        spans += fit(span._replace(cells=0), span.cells) if span.cells else [span]
    return spans


def _cells(char: str) -> int:
    return 1 if char < "\u0300" else max(wcwidth(char), 0)


def width(part: Part) -> int:
    return sum([_width_of(span.text) for span in sized(part)])


@lru_cache(maxsize=4096)  # Each paint measures the same few hundred texts.
def _width_of(text: str) -> int:
    return sum(map(_cells, text))


def clip(part: Part, cells: int) -> Line:
    """Cut a part to at most `cells` wide, ending it with an ellipsis if anything was cut."""
    if width(part) <= cells:
        return sized(part)
    return line(split(sized(part), cells - 1)[0], "…")


def pad(part: Part, cells: int) -> Line:
    clipped = clip(part, cells)
    return line(clipped, " " * (cells - width(clipped)))


def flush_right(part: Part, cells: int) -> Line:
    clipped = clip(part, cells)
    return line(" " * (cells - width(clipped)), clipped)


def first_to_fit(parts: Sequence[Part], cells: int) -> Line:
    """Return the first of the parts that needs no cutting, or else the last one, cut."""
    return clip(next((part for part in parts if width(part) <= cells), parts[-1]), cells)


def split(spans: Line, cells: int) -> tuple[Line, Line]:
    for index, span in enumerate(spans):
        if (whole := _width_of(span.text)) <= cells:
            cells -= whole
            continue
        for at, char in enumerate(span.text):
            cells -= _cells(char)
            if cells < 0:
                head = Span(span.text[:at], span.style, span.click)
                tail = Span(span.text[at:], span.style, span.click) if at else span
                return [*spans[:index], head], [tail, *spans[index + 1 :]]
    return spans, []


def spread(left: Part, right: Part, cells: int, fill: str = " ") -> Line:
    """Put one part at each edge of a row. If they don't fit, the left one gives way first."""
    shown = clip(right, cells * 2 // 3)
    start = clip(left, cells - width(shown))
    return line(start, fill * (cells - width(start) - width(shown)), shown)


def wrap(part: Part, cells: int, indent: int = 0) -> list[Line]:
    """Break a part into rows, at spaces where possible. Rows after the first are indented."""
    rows, rest = [], sized(part)
    while width(rest) > cells:
        head = "".join(span.text for span in split(rest, cells + 1)[0])
        space = head.rfind(" ", indent + 1)
        row, rest = split(rest, width(head[:space]) if space > 0 else cells)
        rows.append(row)
        rest = line(" " * indent, split(rest, 1)[1] if space > 0 else rest)
    return [*rows, rest]


def flow(items: Sequence[Line], cells: int, gap: str = "  ") -> list[Line]:
    """Lay the items side by side, in as many rows as it takes."""
    rows: list[Line] = []
    for item in items:
        if rows and width(rows[-1]) + len(gap) + width(item) <= cells:
            rows[-1] = line(rows[-1], gap, item)
        else:
            rows += wrap(item, cells, indent=3)
    return rows


def hanging(start: Line, rows: Sequence[Line]) -> list[Line]:
    """Put `start` before the first row, and indent the other rows to line up with it."""
    first, *rest = rows or [[]]
    return [line(start, first), *(line(" " * width(start), row) for row in rest)]


def fitted(rows: Sequence[Line], height: int) -> list[Line]:
    return [*rows[:height], *([] for _ in range(height - len(rows)))]


def to_ascii(text: str) -> str:
    """Turn a text into ASCII of the same width, so that columns stay straight."""

    def plain(char: str) -> str:
        base = unicodedata.normalize("NFKD", char)[0]
        return (base if base.isascii() else "?") * width(char)

    return "".join(char if char.isascii() else plain(char) for char in text.translate(_ASCII))
