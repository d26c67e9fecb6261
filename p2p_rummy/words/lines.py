"""Styled lines, which every front can draw. Text here is only ever text, never markup."""

from collections.abc import Iterable, Mapping
from functools import cache
from string import Formatter
from typing import Literal, NamedTuple

from p2p_rummy.facts import Fact
from p2p_rummy.rules.cards import JOKER, RANK_NAMES, Card, Laid, parse_laid
from p2p_rummy.words.messages import Listed, Message, Sentences
from p2p_rummy.words.viewer import Viewer, viewer, viewing
from p2p_rummy.words.wording import worded

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Span(NamedTuple):
    text: str
    style: str = ""
    click: str = ""  # A click on the span presses this key.
    card: Card | None = None  # the card that the span shows, if any
    cells: int = 0  # Unless this is 0, the span is cut to at most this width.
    fills: bool = False  # If true, the span is also padded to the width `cells`.


GAP = Span("_", "gap")  # A gap stands for a card that a meld still lacks.
Line = list[Span]
Part = str | Span | Card | Laid | Line | Fact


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
        elif isinstance(part, Fact):
            spans += _in_words(part)
        elif part:
            spans.append(part if isinstance(part, Span) else Span(part))
    return spans


def _in_words(fact: Fact) -> Line:
    match fact:
        case Message():
            return _filled(_translated(fact), dict(fact.values))
        case Sentences(items):
            return joined(filter(None, map(_shown, items)))
        case Listed(items, style):
            pattern = _list_pattern(len(items), style, viewer().language.locale)
            return _filled(pattern, {str(at): item for at, item in enumerate(items)})
    return _shown(worded(fact))


def _translated(message: Message) -> str:
    catalogue = viewer().language.catalogue
    if message.plural:
        (_, count), *_ = message.values
        assert isinstance(count, int)
        return catalogue.ngettext(message.english, message.plural, abs(count))
    if message.context:
        return catalogue.pgettext(message.context, message.english)
    return catalogue.gettext(message.english)


@cache
def _list_pattern(size: int, style: Literal["standard", "or"], locale: str) -> str:
    places = [f"{{{at}}}" for at in range(size)]
    if size < 2:
        return "".join(places)
    from babel.lists import format_list  # It takes a while to load, and the first menu has no list.

    return format_list(places, style, locale)


@cache
def _pieces(pattern: str) -> list[tuple[str, str | None]]:
    return [(words, name) for words, name, _, _ in Formatter().parse(pattern)]


def _filled(pattern: str, values: Mapping[str, object]) -> Line:
    spans: Line = []
    for words, name in _pieces(pattern):
        spans += [Span(words)] if words else []
        if name:
            spans += _shown(values[name] if name in values else parse_laid(name))
    return spans


def _shown(value: object) -> Line:
    """Write a value of a message. A tuple is of cards, or of melds that are tuples of cards."""
    if isinstance(value, str | Span | Card | Laid | list | Fact):
        return line(value)
    if isinstance(value, tuple):
        are_cards = all(isinstance(item, Card | Laid) for item in value)
        return joined(map(_shown, value), " " if are_cards else ", ")
    return line(str(value))


def joined(parts: Iterable[Part], gap: str = " ") -> Line:
    return [span for part in parts for span in line(gap, part)][1:]


def styled(part: Part, style: str, click: str = "") -> Line:
    return [
        Span(s.text, f"{s.style} {style}".strip(), click or s.click, *s[3:]) for s in line(part)
    ]


def at_most(part: Part, cells: int) -> Span:
    """Mark a text that a front is to cut short if it is wider than `cells`."""
    return Span(as_text(part), cells=cells)


def shortened(names: Part) -> Span:
    """Mark a list of names to be cut short, so that the box has room for the whole sentence."""
    return at_most(names, 40)


def column(part: Part, cells: int) -> Line:
    """Mark a part that a front is to make exactly `cells` wide, so that what follows lines up."""
    *start, last = line(part) or [Span("")]
    return [*start, last._replace(cells=max(cells - len(as_text(start)), 1), fills=True)]


def as_text(part: Part) -> str:
    """Return the part as plain text for a pipe or a screen reader, with cards as they are typed."""
    return "".join(str(span.card or span.text) for span in line(part))


def in_english(part: Part) -> str:
    """Return the text for JSON or a file, which is the same whoever is looking."""
    with viewing(Viewer()):
        return as_text(part)
