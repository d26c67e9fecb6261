"""Cards written out in words and read back from words, for someone who uses a screen reader."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from p2p_rummy.errors import NotationError
from p2p_rummy.rules.cards import RANK_NAMES, Card, parse_cards
from p2p_rummy.words.lines import GAP, Line, Part, as_text, line
from p2p_rummy.words.messages import say, say_as

if TYPE_CHECKING:  # The first menu loads this module, and needs none of what a view does.
    from p2p_rummy.rules.view import View

_RANKS = (
    say_as("a card's rank", "joker"),
    say_as("a card's rank", "ace"),
    say_as("a card's rank", "two"),
    say_as("a card's rank", "three"),
    say_as("a card's rank", "four"),
    say_as("a card's rank", "five"),
    say_as("a card's rank", "six"),
    say_as("a card's rank", "seven"),
    say_as("a card's rank", "eight"),
    say_as("a card's rank", "nine"),
    say_as("a card's rank", "ten"),
    say_as("a card's rank", "jack"),
    say_as("a card's rank", "queen"),
    say_as("a card's rank", "king"),
)
# What is typed is always English.
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_WORDS = "joker ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905  # no words
_SAID = re.compile(
    rf"\b(?:the )?({'|'.join(_RANK_WORDS[1:])}|10|[2-9]) (?:of )?(club|diamond|heart|spade)s?\b",
    re.I,
)
_AS = re.compile(r"([^ ,]+) (as) (?=([^ ,]+))", re.I)
_BARE_RANK = re.compile(rf"\b(?:the |an? |my )?({'|'.join(_RANK_WORDS[1:])})\b(?! cards)", re.I)


def as_words(spans: Line) -> str:
    """Return the line as text, with its cards in words.

    Between two cards, a space becomes a comma so that the reader pauses. The comma between melds
    then becomes a semicolon, and a wild's "=" becomes "as".
    """
    said: list[Part] = []
    for at, span in enumerate(spans):
        if span.card and _is_between_cards(spans, at - 1) and spans[at - 1].text == "=":
            said[-2:] = [say("{wild} as {card}", wild=said[-2], card=_card_in_words(span.card))]
        elif span.card:
            said.append(_card_in_words(span.card))
        elif span == GAP:
            said.append(say_as("in a meld, for a card that it lacks", "a gap"))
        elif _is_between_cards(spans, at):
            said.append({" ": ", ", ", ": "; "}.get(span.text, span.text))
        else:
            said.append(span.text)
    return as_text(line(*said))


def _card_in_words(card: Card) -> Part:
    rank = _RANKS[card.rank]
    return {
        "C": say("{rank} of clubs", rank=rank),
        "D": say("{rank} of diamonds", rank=rank),
        "H": say("{rank} of hearts", rank=rank),
        "S": say("{rank} of spades", rank=rank),
    }.get(card.suit, rank)


def _is_between_cards(spans: Line, at: int) -> bool:
    return 0 < at < len(spans) - 1 and _is_card(spans, at - 1) and _is_card(spans, at + 1)


def _is_card(spans: Line, at: int) -> bool:
    return spans[at].card is not None or spans[at] == GAP


def as_letters(text: str, view: "View") -> str:
    """Turn cards in words into the usual notation: 'joker as king of hearts' gives 'joker=KH'."""

    def letters(match: re.Match[str]) -> str:
        rank = match[1].lower()
        return (RANK_NAMES[_RANK_WORDS.index(rank)] if rank in _RANK_WORDS else rank) + match[2][
            0
        ].upper()

    text = re.sub(r"\bthe (?=joker\b)", "", _SAID.sub(letters, text), flags=re.I)
    text = _BARE_RANK.sub(lambda match: RANK_NAMES[_RANK_WORDS.index(match[1].lower())], text)
    return _AS.sub(lambda found: f"{found[1]}=" if _declares(found, view) else found[0], text)


def _declares(found: re.Match[str], view: "View") -> bool:
    """Tell whether "as" between two cards says what a wild stands for, or is the ace of spades."""
    before, word, after = map(_cards_in, found.groups())
    follows_a_wild = len(before) == 1 and view.position.rules.is_wild(before[0])
    are_both_held = bool(after) and Counter([*word, *after]) <= Counter(view.hand)
    return follows_a_wild and found[2] != "AS" and not are_both_held


def _cards_in(word: str) -> Sequence[Card]:
    try:
        return parse_cards(word)
    except NotationError:
        return ()
