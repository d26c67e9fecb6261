"""Why a rule set can't be played. A game's own flaws stand beside its own checks."""

from p2p_rummy.facts import Fact
from p2p_rummy.rules.terms import Setup


class RulesFlaw(Fact, frozen=True):
    worded_in = "house.flaws"


class NameNotPlain(RulesFlaw, frozen=True):
    longest: int


class NotOneOrSeven(RulesFlaw, frozen=True):
    """A key that may depend on the number of players has another count of numbers."""


class OutOfRange(RulesFlaw, frozen=True):
    key: str
    low: int
    high: int
    given: int
    deal: int  # 0 if the key is the whole game's


class RanksOutOfOrder(RulesFlaw, frozen=True):
    pass


class StrayKey(RulesFlaw, frozen=True):
    key: str
    based_on: str


class StrayValue(RulesFlaw, frozen=True):
    key: str
    value: str
    based_on: str
    choices: tuple[str, ...]


class SwapsTimedButForbidden(RulesFlaw, frozen=True):
    when: str


class NobodyCanScore(RulesFlaw, frozen=True):
    pass


class NoSuchTableSize(RulesFlaw, frozen=True):
    players: int


class TooManyForTheGame(RulesFlaw, frozen=True):
    game: str
    most: int
    players: int


class DeckTooSmall(RulesFlaw, frozen=True):
    players: int
    setup: Setup


class NoSuchDeal(RulesFlaw, frozen=True):
    number: int


class OwnDealsNotPlayed(RulesFlaw, frozen=True):
    """A written position gives each seat its own deal, in a game where all play the same one."""
