"""Cards, and how they are written."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from p2p_rummy.errors import NotationError
from p2p_rummy.facts import Fact
from p2p_rummy.text import clean

SUITS = "CDHS"
RANK_NAMES = ("JK", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, KING, HIGH_ACE = 1, 13, 14
RANKS = range(ACE, KING + 1)


class Card(NamedTuple):
    """A card has a `rank` from 1 (ace) to 13 (king), and a `suit` of C, D, H or S.

    A joker is (0, "").
    """

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_NAMES[self.rank] + self.suit


JOKER = Card(0, "")
PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


class Laid(NamedTuple):
    """A card in a meld is paired with its `face`, the card that it stands for there.

    A card that stands for itself is natural, even if its rank is wild.
    """

    card: Card
    face: Card

    @property
    def wild(self) -> bool:
        return self.card != self.face

    def __str__(self) -> str:
        return f"{self.card}={self.face}" if self.wild else str(self.card)


def card_at(place: int, suit: str) -> Card:
    """Return the card at a place in a run. The ace is at 1 and 14, and then the ranks repeat."""
    return Card((place - 1) % KING + 1, suit)


def full_deck(packs: int, jokers: int) -> tuple[Card, ...]:
    return PACK * packs + (JOKER,) * jokers


def spell(cards: Iterable[Card | Laid]) -> str:
    """Write the cards as they are typed."""
    return " ".join(map(str, cards))


class Misspelling(Fact, frozen=True):
    """Why a text is not cards."""

    worded_in = "refusals"


class NotACard(Misspelling, frozen=True):
    word: str


class NotARange(Misspelling, frozen=True):
    word: str


class DeclaredOutsideMeld(Misspelling, frozen=True):
    card: Card


_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤–", "CCDDHHSS-", "\ufe0e\ufe0f")
_RANK = "(10|[2-9TJQKA])"
_CARD = re.compile(f"{_RANK}([CDHS])")
_RANGE = re.compile(f"{_RANK}([CDHS]?)-{_RANK}([CDHS])")


def parse_rank(text: str) -> int | None:
    name = text.strip().upper()
    name = "10" if name == "T" else name
    return RANK_NAMES.index(name) if name in RANK_NAMES[1:] else None


def card_words(text: str) -> list[str]:
    """Split `text` into one word for each card or range, in capitals and with suit letters."""
    words = text.translate(_SYMBOLS).upper().replace(",", " ").split()
    return re.sub(" ?([=-]) ?", r"\1", " ".join(words)).split()


def _card(word: str) -> Card:
    if word in ("JK", "JOKER"):
        return JOKER
    if match := _CARD.fullmatch(word):
        return Card(parse_rank(match[1]) or 0, match[2])
    raise NotationError(NotACard(clean(word, 20)))


def _range(word: str) -> list[Card]:
    match = _RANGE.fullmatch(word)
    if match and match[2] in ("", match[4]):
        low, high = parse_rank(match[1]) or 0, parse_rank(match[3]) or 0
        high = HIGH_ACE if high == ACE else high
        if low < high:
            return [card_at(place, match[4]) for place in range(low, high + 1)]
    raise NotationError(NotARange(clean(word, 20)))


def parse_laid(text: str) -> tuple[Laid, ...]:
    """Read cards as they go into a meld, where `JK=QS` declares what a wild stands for."""
    laid: list[Laid] = []
    for word in card_words(text):
        if "=" in word:
            card, _, face = word.partition("=")
            laid.append(Laid(_card(card), _card(face)))
        else:
            laid += [Laid(card, card) for card in (_range(word) if "-" in word else [_card(word)])]
    return tuple(laid)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as "AS 10h td Q♦ JK 3-6c", or raise a ValueError that names a bad one."""
    laid = parse_laid(text)
    for item in laid:
        if item.wild:
            raise NotationError(DeclaredOutsideMeld(item.card))
    return tuple(item.card for item in laid)
