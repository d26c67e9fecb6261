"""Cards written out in words and read back from words, for someone who uses a screen reader."""

import re

from p2p_rummy.player.lines import GAP, Line
from p2p_rummy.rules.cards import JOKER, RANK_NAMES

_RANKS = "joker ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_SAID = re.compile(
    rf"\b(?:the )?({'|'.join(_RANKS[1:])}|10|[2-9]) (?:of )?(club|diamond|heart|spade)s?\b", re.I
)


def as_words(spans: Line) -> str:
    """Return the line as text, with its cards in words.

    Between two cards, a space becomes a comma so that the reader pauses. The comma between melds
    then becomes a semicolon, and a wild's "=" becomes "as".
    """
    said = []
    for at, span in enumerate(spans):
        if card := span.card:
            said.append(_RANKS[card.rank] + ("" if card == JOKER else f" of {_SUITS[card.suit]}"))
        elif span == GAP:
            said.append("a gap")
        elif 0 < at < len(spans) - 1 and _is_card(spans, at - 1) and _is_card(spans, at + 1):
            said.append({" ": ", ", "=": " as ", ", ": "; "}.get(span.text, span.text))
        else:
            said.append(span.text)
    return "".join(said)


def _is_card(spans: Line, at: int) -> bool:
    return spans[at].card is not None or spans[at] == GAP


def as_letters(text: str) -> str:
    """Turn cards in words into the usual notation: 'joker as king of hearts' gives 'joker=KH'."""

    def letters(match: re.Match[str]) -> str:
        rank = match[1].lower()
        return (RANK_NAMES[_RANKS.index(rank)] if rank in _RANKS else rank) + match[2][0].upper()

    text = re.sub(r"\bthe (?=joker\b)", "", _SAID.sub(letters, text), flags=re.I)
    return re.sub(" as ", "=", text, flags=re.I)
