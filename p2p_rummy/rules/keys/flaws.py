"""Why a rule set can't be played. A game's own flaws stand beside its own checks."""

from p2p_rummy.facts import Fact
from p2p_rummy.rules.terms import Setup


class Flaw(Fact, frozen=True):
    worded_in = "house.flaws"


class NameNotPlain(Flaw, frozen=True):
    longest: int


class NotOneOrSeven(Flaw, frozen=True):
    """A key that may depend on the number of players has another count of numbers."""


class OutOfRange(Flaw, frozen=True):
    key: str
    low: int
    high: int
    given: int
    deal: int  # 0 if the key is the whole game's


class RanksOutOfOrder(Flaw, frozen=True):
    pass


class StrayKey(Flaw, frozen=True):
    key: str
    based_on: str


class StrayValue(Flaw, frozen=True):
    key: str
    value: str
    based_on: str
    choices: tuple[str, ...]


class SwapsTimedButForbidden(Flaw, frozen=True):
    when: str


class NobodyCanScore(Flaw, frozen=True):
    pass


class NoSuchTableSize(Flaw, frozen=True):
    players: int


class TooManyForTheGame(Flaw, frozen=True):
    game: str
    most: int
    players: int


class DeckTooSmall(Flaw, frozen=True):
    players: int
    setup: Setup


class NoSuchDeal(Flaw, frozen=True):
    number: int


class OwnDealsNotPlayed(Flaw, frozen=True):
    """A written position gives each seat its own deal, in a game where all play the same one."""
