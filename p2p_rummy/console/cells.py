"""Styled lines, measured in terminal cells. Text here is only ever text, never markup."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wcwidth import wcwidth

from p2p_rummy.rules.cards import JOKER, RANK_NAMES, Card, Laid, parse_laid

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_ASCII = str.maketrans("♣♦♥♠─│┌┐└┘┬┴═║╔╗╚╝←→↑↓▲▼■·…’", "CDHS-|++++++=|++++<>^v^v#..'")
_WRITTEN_CARD = re.compile(r"\b((?:(?:10|[2-9JQKA])[CDHS]|JK)(?:=(?:10|[2-9JQKA])[CDHS])?)\b")


class Span(NamedTuple):
    text: str
    style: str = ""
    click: str = ""  # what a click on it presses


Line = list[Span]
Part = str | Span | Card | Laid | Line


def line(*parts: Part) -> Line:
    spans: Line = []
    for part in parts:
        if isinstance(part, Laid):
            spans += line(part.card, "=", part.face) if part.wild else line(part.card)
        elif isinstance(part, Card):
            face = "JK" if part == JOKER else RANK_NAMES[part.rank] + _SYMBOLS[part.suit]
            spans.append(Span(face, f"card-{part.suit.lower() or 'joker'}"))
        elif isinstance(part, list):
            spans += part
        else:
            spans.append(part if isinstance(part, Span) else Span(part))
    return spans


def joined(parts: Iterable[Part], gap: str = " ") -> Line:
    return [span for part in parts for span in line(gap, part)][1:]


def with_cards(text: str) -> Line:
    """The program's own words, with the cards in them drawn as cards. Not for names or chat."""
    pieces = _WRITTEN_CARD.split(text)
    return line(*(parse_laid(piece)[0] if n % 2 else piece for n, piece in enumerate(pieces)))


def styled(part: Part, style: str, click: str = "") -> Line:
    return [Span(s.text, f"{s.style} {style}".strip(), click or s.click) for s in line(part)]


def _cells(char: str) -> int:
    return 1 if char < "\u0300" else max(wcwidth(char), 0)


def width(part: Part) -> int:
    return sum(_cells(char) for span in line(part) for char in span.text)


def clip(part: Part, cells: int) -> Line:
    """At most `cells` wide, ending in an ellipsis if anything was cut."""
    if width(part) <= cells:
        return line(part)
    return line(_split(line(part), cells - 1)[0], "…")


def pad(part: Part, cells: int) -> Line:
    clipped = clip(part, cells)
    return line(clipped, " " * (cells - width(clipped)))


def spread(left: Part, right: Part, cells: int, fill: str = " ") -> Line:
    """One part at each edge. The left one gives way."""
    shown = clip(right, cells * 2 // 3)
    start = clip(left, cells - width(shown))
    return line(start, fill * (cells - width(start) - width(shown)), shown)


def _split(spans: Line, cells: int) -> tuple[Line, Line]:
    for index, span in enumerate(spans):
        for at, char in enumerate(span.text):
            cells -= _cells(char)
            if cells < 0:
                head, tail = span._replace(text=span.text[:at]), span._replace(text=span.text[at:])
                return [*spans[:index], head], [tail, *spans[index + 1 :]]
    return spans, []


def wrap(part: Part, cells: int, indent: int = 0) -> list[Line]:
    """Broken at spaces where it can be. Later lines are indented."""
    rows, rest = [], line(part)
    while width(rest) > cells:
        head = "".join(span.text for span in _split(rest, cells + 1)[0])
        space = head.rfind(" ", indent + 1)
        row, rest = _split(rest, width(head[:space]) if space > 0 else cells)
        rows.append(row)
        rest = line(" " * indent, _split(rest, 1)[1] if space > 0 else rest)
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


def fitted(rows: Sequence[Line], height: int) -> list[Line]:
    return [*rows[:height], *([] for _ in range(height - len(rows)))]


def to_ascii(text: str) -> str:
    """As wide as it was, so that columns stay straight."""

    def plain(char: str) -> str:
        base = unicodedata.normalize("NFKD", char)[0]
        return (base if base.isascii() else "?") * _cells(char)

    return "".join(char if char.isascii() else plain(char) for char in text.translate(_ASCII))


def as_text(spans: Line) -> str:
    """For a pipe or a screen reader, with cards as they are typed."""
    return "".join(s.text.translate(_LETTERS) if "card-" in s.style else s.text for s in spans)
