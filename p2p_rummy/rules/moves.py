"""The moves that all games know, and how they are written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from p2p_rummy.facts import Fact
from p2p_rummy.rules.cards import Card, Laid, parse_cards, parse_laid

_TARGET = re.compile(r"(.+) (?:to|in|on) ([0-9]{1,3})(?: (high|low))?")
_TAKING = re.compile(r"([1-9][0-9]{0,2}) (down|add) (.+)")


class Written(Fact, frozen=True):
    """A move, or its details, as typed. In a line, the cards among the parts stay cards."""

    worded_in = "terms"
    parts: tuple[str | Card | Laid, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def _spaced(cards: Iterable[Laid]) -> list[str | Laid]:
    parts: list[str | Laid] = []
    for card in cards:
        parts += " ", card
    return parts[1:]


@dataclass(frozen=True)
class Move:
    """A move is written as its verb, which is the name of its class, and then its details."""

    verb: ClassVar[str]
    example: ClassVar[str] = ""  # how to write a move that has details
    # People also call the move by these words. The game says what each one means.
    calls: ClassVar[tuple[str, ...]] = ()
    shows_the_hand: ClassVar[bool] = False  # The move is legal only with every card face up.

    def __init_subclass__(cls) -> None:
        cls.verb = cls.__name__.lower()

    @classmethod
    def read(cls, details: str) -> Self | None:
        """Return the move with these details, or None if it is not written like that."""
        return None if details else cls()

    @property
    def details(self) -> Written:
        return Written()

    @property
    def from_hand(self) -> tuple[Card, ...]:
        """The cards that the move takes from the hand, and so shows to the table."""
        return ()

    @property
    def written(self) -> Written:
        details = self.details
        return Written((self.verb, " ", *details.parts) if details else (self.verb,))

    def __str__(self) -> str:
        return str(self.written)


class Draw(Move):
    """Draw from the stock. With May I on, this first offers the discard to the others."""


class MayI(Move):
    """Ask for the discard on offer."""


class Pass(Move):
    """Decline the discard on offer, or a turn that the game lets one pass."""


class Allow(Move):
    """Let the asker have the discard, then draw."""


@dataclass(frozen=True)
class Down(Move):
    example = "down KC KH KS, 3C 4C 5C 6C"
    melds: tuple[tuple[Laid, ...], ...]

    @classmethod
    def read(cls, details: str) -> Self | None:
        melds = tuple(filter(None, map(parse_laid, details.split(","))))
        return cls(melds) if melds else None

    @property
    def details(self) -> Written:
        return Written(tuple(part for meld in self.melds for part in (", ", *_spaced(meld)))[1:])

    @property
    def from_hand(self) -> tuple[Card, ...]:
        return tuple(laid.card for meld in self.melds for laid in meld)


@dataclass(frozen=True)
class Add(Move):
    example = "add 8H 9H to 2"
    cards: tuple[Laid, ...]
    meld: int

    @classmethod
    def read(cls, details: str) -> Self | None:
        target = _TARGET.fullmatch(details)
        if target and not target[3] and (laid := parse_laid(target[1])):
            return cls(laid, int(target[2]))
        return None

    @property
    def details(self) -> Written:
        return Written((*_spaced(self.cards), " to ", str(self.meld)))  # no words

    @property
    def from_hand(self) -> tuple[Card, ...]:
        return tuple(laid.card for laid in self.cards)


@dataclass(frozen=True)
class Take(Move):
    """Take the top discard. With `laying`, take the top `depth` cards and lay at once."""

    example = "take, or take 1 down 7H 8H 9H"  # no words
    depth: int = 1
    laying: Down | Add | None = None

    @classmethod
    def read(cls, details: str) -> Self | None:
        if not (match := _TAKING.fullmatch(details)):
            return None if details else cls()
        laying = (Down if match[2] == "down" else Add).read(match[3])
        return cls(int(match[1]), laying) if laying else None

    @property
    def details(self) -> Written:
        return Written((f"{self.depth} ", *self.laying.written.parts)) if self.laying else Written()

    @property
    def from_hand(self) -> tuple[Card, ...]:
        """The cards that leave the hand, once those from the pile have joined it."""
        return self.laying.from_hand if self.laying else ()


@dataclass(frozen=True)
class _OfOneCard(Move):
    card: Card

    @property
    def from_hand(self) -> tuple[Card, ...]:
        return (self.card,)


@dataclass(frozen=True)
class Swap(_OfOneCard):
    example = "swap 4D in 3"
    meld: int

    @classmethod
    def read(cls, details: str) -> Self | None:
        target = _TARGET.fullmatch(details)
        if target and not target[3] and (card := _one_card(target[1])):
            return cls(card, int(target[2]))
        return None

    @property
    def details(self) -> Written:
        return Written((self.card, f" in {self.meld}"))  # no words


@dataclass(frozen=True)
class Slide(_OfOneCard):
    example = "slide 4D in 3 high"
    meld: int
    high: bool

    @classmethod
    def read(cls, details: str) -> Self | None:
        target = _TARGET.fullmatch(details)
        if target and target[3] and (card := _one_card(target[1])):
            return cls(card, int(target[2]), target[3] == "high")
        return None

    @property
    def details(self) -> Written:
        end = "high" if self.high else "low"
        return Written((self.card, f" in {self.meld} {end}"))  # no words


class Discard(_OfOneCard):
    example = "discard JS"

    @classmethod
    def read(cls, details: str) -> Self | None:
        card = _one_card(details)
        return cls(card) if card else None

    @property
    def details(self) -> Written:
        return Written((self.card,))


def _one_card(text: str) -> Card | None:
    cards = parse_cards(text)
    return cards[0] if len(cards) == 1 else None


Laying = Down | Add | Swap | Slide
SHARED_MOVES: list[type[Move]] = [Draw, Take, MayI, Pass, Allow, Down, Add, Swap, Slide, Discard]
