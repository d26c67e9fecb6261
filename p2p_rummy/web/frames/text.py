"""Lines and buttons, as the page is sent them. A card in a sentence stays a card."""

from collections.abc import Iterable

from p2p_rummy.player.questions.question import Question
from p2p_rummy.words.lines import Part, as_text, line

Json = dict[str, object]
_MOST_CHARS = 160  # A longer question gives way to its brief form, if it has one.


def text(part: Part) -> list[Json]:
    spans: list[Json] = []
    for span in line(part):
        fields = {"style": span.style, "card": span.card and str(span.card), "isCell": span.fills}
        spans.append({"text": span.text, **{key: value for key, value in fields.items() if value}})
    return spans


def texts(parts: Iterable[Part]) -> list[list[Json]]:
    return list(map(text, parts))


def box(question: Question) -> Json:
    is_long = len(as_text(question.text)) > _MOST_CHARS
    return {
        "kind": question.kind.name.lower(),
        "title": as_text(question.title),
        "text": text(question.brief if is_long and question.brief else question.text),
        "buttons": [{"label": text(c.label), "line": c.command} for c in question.choices],
        "bright": question.bright,
        "isUrgent": question.urgent,
        "ticking": as_text(question.ticking),
        "note": as_text(question.note),
    }
