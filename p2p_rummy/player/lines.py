"""Styled lines, and how wide they are. Text here is only ever text, never markup."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wcwidth import wcwidth

from p2p_rummy.rules.cards import JOKER, RANK_NAMES, Card, Laid, parse_laid

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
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
    return line(split(line(part), cells - 1)[0], "…")


def shortened(names: str) -> str:
    """The start of a sentence about people, cut so that the box has room for the rest of it."""
    return as_text(clip(names, 40))


def pad(part: Part, cells: int) -> Line:
    clipped = clip(part, cells)
    return line(clipped, " " * (cells - width(clipped)))


def split(spans: Line, cells: int) -> tuple[Line, Line]:
    for index, span in enumerate(spans):
        for at, char in enumerate(span.text):
            cells -= _cells(char)
            if cells < 0:
                head, tail = span._replace(text=span.text[:at]), span._replace(text=span.text[at:])
                return [*spans[:index], head], [tail, *spans[index + 1 :]]
    return spans, []


def as_text(spans: Line) -> str:
    """For a pipe or a screen reader, with cards as they are typed."""
    return "".join(s.text.translate(_LETTERS) if "card-" in s.style else s.text for s in spans)
