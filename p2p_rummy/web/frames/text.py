"""Lines, sheets and buttons, as the page is sent them. A card in a sentence stays a card."""

from collections.abc import Iterable

from p2p_rummy.player.questions.question import Question
from p2p_rummy.web.frames.shapes import BoxButton, ShownBox, ShownSheet, Text, TextSpan
from p2p_rummy.words.lines import GAP, Part, as_text, line, styled
from p2p_rummy.words.sheets import Sheet

_MOST_CHARS = 160  # A longer question gives way to its brief form, if it has one.


def text(part: Part) -> Text:
    """Words that follow each other in one style become one span."""
    spans: Text = []
    for span in line(part):
        new = TextSpan(span.text, span.style, str(span.card or ""))
        if spans and spans[-1].style == new.style and _is_words(spans[-1]) and _is_words(new):
            new = TextSpan(spans.pop().text + new.text, new.style)
        spans.append(new)
    return spans


def _is_words(span: TextSpan) -> bool:
    return not span.card and GAP.style not in span.style.split()


def texts(parts: Iterable[Part]) -> list[Text]:
    return list(map(text, parts))


def page_blocks(page: Iterable[Part | Sheet]) -> list[Text | ShownSheet]:
    blocks: list[Text | ShownSheet] = []
    for block in page:
        if isinstance(block, Sheet):
            rows = list(map(texts, block.rows))
            sheet = ShownSheet(texts(block.headings), rows, sorted(block.figures))
            blocks += [text(styled(block.title, "title")), sheet, text(block.note)]
        else:
            blocks.append(text(block))
    return blocks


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
