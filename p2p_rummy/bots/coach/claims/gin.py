"""Claims that only Gin has: about deadwood, knocking and going gin."""

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.rules.cards import Card


class _AboutGin(Claim, frozen=True):
    worded_in = "hints.gin"


class HasGin(_AboutGin, frozen=True):
    """The turn ends with no deadwood."""


class WouldBeVoid(_AboutGin, frozen=True):
    """The stock is so low that a plain discard would end the hand with no score."""


class LeastDeadwood(_AboutGin, frozen=True):
    """The discard leaves less deadwood than that of `other` would."""

    points: int
    other: Card
    otherwise: int


class LessDeadwood(_AboutGin, frozen=True):
    """Taking the top discard, and then throwing `thrown`, lowers the deadwood."""

    thrown: Card
    now: int
    then: int


class ForGin(_AboutGin, frozen=True):
    """After the discard `without`, each of the cards `wanted` would give gin."""

    without: Card
    wanted: tuple[Card, ...]
    still_out: int
    is_worth_waiting: bool


class MayKnock(_AboutGin, frozen=True):
    """A knock would leave this deadwood, and the other player has discarded so many times."""

    deadwood: int
    seat: int
    turns: int
    is_advised: bool
