"""The moves, and how they are written."""

import re
from dataclasses import dataclass

from p2p_rummy.errors import NotationError
from p2p_rummy.rules.cards import Card, Laid, parse_cards, parse_laid, spell
from p2p_rummy.text import clean, nearest


@dataclass(frozen=True)
class _Word:
    def __str__(self) -> str:
        return type(self).__name__.lower()


class Draw(_Word):
    """Draw from the stock. With May I on, this first offers the discard to the others."""


class Take(_Word):
    """Take the top discard."""


class MayI(_Word):
    """Ask for the discard on offer."""


class Pass(_Word):
    """Decline the discard on offer."""


class Allow(_Word):
    """Let the asker have the discard, then draw."""


@dataclass(frozen=True)
class Down:
    melds: tuple[tuple[Laid, ...], ...]

    def __str__(self) -> str:
        return "down " + ", ".join(map(spell, self.melds))


@dataclass(frozen=True)
class Add:
    cards: tuple[Laid, ...]
    meld: int

    def __str__(self) -> str:
        return f"add {spell(self.cards)} to {self.meld}"


@dataclass(frozen=True)
class Swap:
    card: Card
    meld: int

    def __str__(self) -> str:
        return f"swap {self.card} in {self.meld}"


@dataclass(frozen=True)
class Slide:
    card: Card
    meld: int
    high: bool

    def __str__(self) -> str:
        return f"slide {self.card} in {self.meld} {'high' if self.high else 'low'}"


@dataclass(frozen=True)
class Discard:
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


Move = Draw | Take | MayI | Pass | Allow | Down | Add | Swap | Slide | Discard

_BARE: dict[str, Move] = {str(move): move for move in (Draw(), Take(), MayI(), Pass(), Allow())}
EXAMPLES = {
    "down": "down KC KH KS, 3C 4C 5C 6C",
    "add": "add 8H 9H to 2",
    "swap": "swap 4D in 3",
    "slide": "slide 4D in 3 high",
    "discard": "discard JS",
}
VERBS = (*_BARE, *EXAMPLES)
_TARGET = re.compile(r"(.+) (?:to|in|on) ([0-9]{1,3})(?: (high|low))?")


def cards_of(move: Move) -> tuple[Card, ...]:
    """The cards that the move takes from the hand."""
    match move:
        case Down(melds):
            return tuple(laid.card for meld in melds for laid in meld)
        case Add(cards):
            return tuple(laid.card for laid in cards)
        case Swap(card) | Slide(card) | Discard(card):
            return (card,)
    return ()


def parse_move(text: str) -> Move:
    """Read a move such as "add 8H 9H to 2". Raises a ValueError that shows how to write it."""
    verb, _, rest = " ".join(text.lower().split()).partition(" ")
    if verb not in VERBS:
        raise NotationError(
            f"'{clean(verb, 20)}' isn't a move. Did you mean '{nearest(verb[:20], VERBS)}'?"
        )
    move = _BARE.get(verb) if not rest else _with_cards(verb, rest)
    if move is None:
        raise NotationError(f"Write it like this: {EXAMPLES.get(verb, verb)}")
    return move


def _with_cards(verb: str, rest: str) -> Move | None:
    if verb == "down":
        melds = tuple(filter(None, map(parse_laid, rest.split(","))))
        return Down(melds) if melds else None
    if verb == "discard":
        cards = parse_cards(rest)
        return Discard(cards[0]) if len(cards) == 1 else None
    target = _TARGET.fullmatch(rest)
    if verb in _BARE or not target or bool(target[3]) != (verb == "slide"):
        return None
    meld = int(target[2])
    if verb == "add":
        laid = parse_laid(target[1])
        return Add(laid, meld) if laid else None
    cards = parse_cards(target[1])
    if len(cards) != 1:
        return None
    return Swap(cards[0], meld) if verb == "swap" else Slide(cards[0], meld, target[3] == "high")
