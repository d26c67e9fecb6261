"""Why a move is refused. Those about the cards of a meld are in `misfits.py`.

The searches try many moves that fail, so a refusal holds only values that are at hand.
"""

from p2p_rummy.facts import Fact
from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.terms import Contract, Need, Opening, PureMeld


class Refusal(Fact, frozen=True):
    worded_in = "refusals"


class NoSuchMove(Refusal, frozen=True):
    word: str
    nearest: str


class MiswrittenMove(Refusal, frozen=True):
    example: str


class NotInThisGame(Refusal, frozen=True):
    verb: str


class HandIsOver(Refusal, frozen=True):
    pass


class NobodyInSeat(Refusal, frozen=True):
    seat: int


class HasDropped(Refusal, frozen=True):
    pass


class NotYourTurn(Refusal, frozen=True):
    pass


class MustDrawFirst(Refusal, frozen=True):
    pass


class AlreadyDrawn(Refusal, frozen=True):
    pass


class CardOnItsWay(Refusal, frozen=True):
    pass


class NotInHand(Refusal, frozen=True):
    card: Card


class NoOtherCopyHeld(Refusal, frozen=True):
    card: Card


# May I


class MustAllowOrTake(Refusal, frozen=True):
    pass


class OthersStillAnswering(Refusal, frozen=True):
    pass


class NobodyAsked(Refusal, frozen=True):
    pass


class NoMayIInThisDeal(Refusal, frozen=True):
    pass


class NoMayIInYourDeal(Refusal, frozen=True):
    pass


class NoMayIOnTurn(Refusal, frozen=True):
    pass


class NoMayIOnceDown(Refusal, frozen=True):
    pass


class NoMayILeft(Refusal, frozen=True):
    pass


class NothingOnOffer(Refusal, frozen=True):
    pass


class AlreadyAnswered(Refusal, frozen=True):
    pass


# Taking


class PileIsEmpty(Refusal, frozen=True):
    pass


class NoTakeOnceDown(Refusal, frozen=True):
    pass


class NoTakeUntilDown(Refusal, frozen=True):
    pass


class OnlyTheTopDiscard(Refusal, frozen=True):
    depth: int


class TakeOnlyToLay(Refusal, frozen=True):
    card: Card


class TakeOnlyToLayUntilDown(Refusal, frozen=True):
    card: Card


class TakeThenLay(Refusal, frozen=True):
    pass


class DeepestNotLaid(Refusal, frozen=True):
    depth: int
    card: Card


# Laying


class NothingMoreThisTurn(Refusal, frozen=True):
    pass


class MustGoDownFirst(Refusal, frozen=True):
    contract: Contract


class MustOpenFirst(Refusal, frozen=True):
    opening: Opening


class NoFurtherMelds(Refusal, frozen=True):
    pass


class NoSuchMeld(Refusal, frozen=True):
    number: int
    melds: int  # how many the table has


class NeverSwapped(Refusal, frozen=True):
    pass


class SwapOnlyUntilDown(Refusal, frozen=True):
    pass


class SwapOnlyOnceDown(Refusal, frozen=True):
    pass


class NoSlideAtThisTable(Refusal, frozen=True):
    pass


class NoSlideInThisGame(Refusal, frozen=True):
    pass


class MustKeepACard(Refusal, frozen=True):
    pass


class TooManyMeldsAtOnce(Refusal, frozen=True):
    pass


class NotTheContract(Refusal, frozen=True):
    contract: Contract
    offered: tuple[Need, ...]
    may_be_longer: bool


class NotTheWholeHand(Refusal, frozen=True):
    cards_left: int


class RunsClash(Refusal, frozen=True):
    one: tuple[Laid, ...]
    other: tuple[Laid, ...]
    same_suit_runs: str  # the value of that house rule


class TooFewToOpen(Refusal, frozen=True):
    points: int
    needed: int


class NoPureMeldToOpen(Refusal, frozen=True):
    points: int
    needed: PureMeld


class FreedWildStillHeld(Refusal, frozen=True):
    pass


class CouldNotLayFreedWild(Refusal, frozen=True):
    pass


class WouldStrandFreedWild(Refusal, frozen=True):
    pass


# Discarding


class ThrownStraightBack(Refusal, frozen=True):
    card: Card


class WildThrownTooSoon(Refusal, frozen=True):
    card: Card
