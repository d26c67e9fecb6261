"""Lines and buttons, as the page is sent them. A card in a sentence stays a card."""

from collections.abc import Iterable

from p2p_rummy.player.questions.question import Question
from p2p_rummy.web.frames.shapes import BoxButton, ShownBox, Text, TextSpan
from p2p_rummy.words.lines import GAP, Part, as_text, column, line, styled
from p2p_rummy.words.sheets import Sheet

_MOST_CHARS = 160  # A longer question gives way to its brief form, if it has one.


def text(part: Part) -> Text:
    """Words that follow each other in one style become one span."""
    spans: Text = []
    for span in line(part):
        new = TextSpan(span.text, span.style, str(span.card or ""), span.fills)
        if spans and spans[-1].style == new.style and _is_words(spans[-1]) and _is_words(new):
            new = TextSpan(spans.pop().text + new.text, new.style)
        spans.append(new)
    return spans


def _is_words(span: TextSpan) -> bool:
    return not span.card and not span.is_cell and GAP.style not in span.style.split()


def texts(parts: Iterable[Part]) -> list[Text]:
    return list(map(text, parts))


def page_texts(page: Iterable[Part | Sheet]) -> list[Text]:
    parts: list[Part] = []
    for block in page:
        if isinstance(block, Sheet):
            rows = (line(*(column(c, 8) for c in row)) for row in (block.headings, *block.rows))
            parts += [styled(block.title, "title"), *rows, block.note]
        else:
            parts.append(block)
    return texts(parts)


def box(question: Question) -> ShownBox:
    is_long = len(as_text(question.text)) > _MOST_CHARS
    return ShownBox(
        kind=question.kind.name.lower(),
        title=as_text(question.title),
        text=text(question.brief if is_long and question.brief else question.text),
        buttons=[BoxButton(text(choice.label), choice.command) for choice in question.choices],
        bright=question.bright,
        is_urgent=question.urgent,
        ticking=as_text(question.ticking),
        note=as_text(question.note),
    )
