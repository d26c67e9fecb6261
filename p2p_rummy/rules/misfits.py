"""Why cards don't make a meld, or don't fit the one that they were meant for.

`cards` are those that the player tried to lay, and `meld` is one that lies on the table.
`words/misfits.py` has the sentence for each kind.
"""

from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.refusals import Refusal


class MeldRefusal(Refusal, frozen=True):
    worded_in = "misfits"


class JokerUndeclared(MeldRefusal, frozen=True):
    pass


class WildUndeclared(MeldRefusal, frozen=True):
    wild: Card
    example: Laid


class NotWild(MeldRefusal, frozen=True):
    card: Card
    face: Card


class MeldTooShort(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]


class RunTooShort(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]
    least: int


class NoNaturalCard(MeldRefusal, frozen=True):
    pass


class NeitherSetNorRun(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]


class NotOfTheRank(MeldRefusal, frozen=True):
    card: Laid
    meld: tuple[Laid, ...]


class NotOfTheSuit(MeldRefusal, frozen=True):
    card: Laid
    meld: tuple[Laid, ...]


class TooManyWilds(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]
    most: int


class WildsTouch(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]


class SetTooLarge(MeldRefusal, frozen=True):
    most: int


class SuitTwiceInNewSet(MeldRefusal, frozen=True):
    card: Card


class SuitTwiceInSet(MeldRefusal, frozen=True):
    card: Card


class SuitTwiceWithOnePack(MeldRefusal, frozen=True):
    card: Card


class RunTooLong(MeldRefusal, frozen=True):
    most: int


class TwiceInRun(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]
    card: Card


class AceAtWrongEnd(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]
    aces: str  # the value of that house rule


class RunTurnsCorner(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]


class GapInRun(MeldRefusal, frozen=True):
    cards: tuple[Laid, ...]
    missing: tuple[Card, ...]


class SwapOnlyFromRuns(MeldRefusal, frozen=True):
    pass


class SwapOnlyJokers(MeldRefusal, frozen=True):
    pass


class NoWildInMeld(MeldRefusal, frozen=True):
    meld: tuple[Laid, ...]


class NotTheWildsCard(MeldRefusal, frozen=True):
    card: Card
    meld: tuple[Laid, ...]
    faces: tuple[Card, ...]  # what its wilds stand for


class SlideOnlyInRuns(MeldRefusal, frozen=True):
    pass


class NoRoomAtHighEnd(MeldRefusal, frozen=True):
    pass


class NoRoomAtLowEnd(MeldRefusal, frozen=True):
    pass
