"""Styled lines, and how wide they are. Text here is only ever text, never markup."""

from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple

from wcwidth import wcwidth

from p2p_rummy.rules.cards import JOKER, RANK_NAMES, Card, Laid, parse_laid
from p2p_rummy.text import Phrase

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Span(NamedTuple):
    text: str
    style: str = ""
    click: str = ""  # A click on it presses this key.
    card: Card | None = None  # It shows this card.


GAP = Span("_", "gap")  # It stands for a card that a meld still lacks.
Line = list[Span]
Part = str | Span | Card | Laid | Line


def line(*parts: Part) -> Line:
    spans: Line = []
    for part in parts:
        if isinstance(part, Laid):
            spans += line(part.card, "=", part.face) if part.wild else line(part.card)
        elif isinstance(part, Card):
            face = "JK" if part == JOKER else RANK_NAMES[part.rank] + _SYMBOLS[part.suit]
            spans.append(Span(face, f"card-{part.suit.lower() or 'joker'}", card=part))
        elif isinstance(part, Phrase):
            spans += line(*(p if isinstance(p, str | Card | Laid) else str(p) for p in part.parts))
        elif isinstance(part, list):
            spans += part
        elif part:
            spans.append(part if isinstance(part, Span) else Span(part))
    return spans


def joined(parts: Iterable[Part], gap: str = " ") -> Line:
    return [span for part in parts for span in line(gap, part)][1:]


def with_cards(text: str) -> Line:
    """Read a text of the program's own that has cards in braces, as in "Lay {4H 5H 6H}"."""
    pieces = Formatter().parse(text)
    return line(*(line(words, joined(parse_laid(cards or ""))) for words, cards, _, _ in pieces))


def styled(part: Part, style: str, click: str = "") -> Line:
    return [
        Span(s.text, f"{s.style} {style}".strip(), click or s.click, s.card) for s in line(part)
    ]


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
                head = Span(span.text[:at], span.style, span.click)
                tail = Span(span.text[at:], span.style, span.click) if at else span
                return [*spans[:index], head], [tail, *spans[index + 1 :]]
    return spans, []


def as_text(spans: Line) -> str:
    """For a pipe or a screen reader, with cards as they are typed."""
    return "".join(str(span.card or span.text) for span in spans)
