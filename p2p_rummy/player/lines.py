"""Styled lines, which every front can draw. Text here is only ever text, never markup."""

from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple

from p2p_rummy.rules.cards import JOKER, RANK_NAMES, Card, Laid, parse_laid
from p2p_rummy.text import Phrase

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Span(NamedTuple):
    text: str
    style: str = ""
    click: str = ""  # A click on the span presses this key.
    card: Card | None = None  # This is the card that the span shows, if any.
    cells: int = 0  # Unless this is 0, the span is cut to at most this width.
    fills: bool = False  # If true, the span is also padded to the width `cells`.


GAP = Span("_", "gap")  # A gap stands for a card that a meld still lacks.
Line = list[Span]
Part = str | Span | Card | Laid | Line


def line(*parts: Part) -> Line:
    spans: Line = []
    for part in parts:
        if isinstance(part, list):
            spans += part
        elif isinstance(part, Laid):
            spans += line(part.card, "=", part.face) if part.wild else line(part.card)
        elif isinstance(part, Card):
            face = "JK" if part == JOKER else RANK_NAMES[part.rank] + _SYMBOLS[part.suit]
            spans.append(Span(face, f"card-{part.suit.lower() or 'joker'}", card=part))
        elif isinstance(part, Phrase):
            spans += line(*(p if isinstance(p, str | Card | Laid) else str(p) for p in part.parts))
        elif part:
            spans.append(part if isinstance(part, Span) else Span(part))
    return spans


def joined(parts: Iterable[Part], gap: str = " ") -> Line:
    return [span for part in parts for span in line(gap, part)][1:]


def with_cards(text: str) -> Line:
    """Make a line from a text of the program's own with cards in braces, as in "Lay {4H 5H}"."""
    pieces = Formatter().parse(text)
    return line(*(line(words, joined(parse_laid(cards or ""))) for words, cards, _, _ in pieces))


def styled(part: Part, style: str, click: str = "") -> Line:
    return [
        Span(s.text, f"{s.style} {style}".strip(), click or s.click, *s[3:]) for s in line(part)
    ]


def at_most(text: str, cells: int) -> Span:
    """Mark a text that a front is to cut short if it is wider than `cells`."""
    return Span(text, cells=cells)


def shortened(names: str) -> Span:
    """Mark a list of names to be cut short, so that the box has room for the whole sentence."""
    return at_most(names, 40)


def column(part: Part, cells: int) -> Line:
    """Mark a part that a front is to make exactly `cells` wide, so that what follows lines up."""
    *start, last = line(part) or [Span("")]
    return [*start, last._replace(cells=max(cells - len(as_text(start)), 1), fills=True)]


def as_text(spans: Line) -> str:
    """Return the line as plain text for a pipe or a screen reader, with cards as they are typed."""
    return "".join(str(span.card or span.text) for span in spans)
