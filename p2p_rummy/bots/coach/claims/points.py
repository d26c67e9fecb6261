"""Claims about points: those of the cards, of the hand and of the game."""

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.rules.cards import Card


class _AboutPoints(Claim, frozen=True):
    worded_in = "hints.points"


class Counts(_AboutPoints, frozen=True):
    """The card that goes counts more than another, which stays or comes in its place."""

    card: Card
    points: int
    other: Card
    other_points: int


class Sheds(_AboutPoints, frozen=True):
    """Laying these cards takes so many points out of the hand."""

    cards: tuple[Card, ...]
    points: int


class Scores(_AboutPoints, frozen=True):
    """The move puts so many points on the table, where they count for the player."""

    points: int


class Haul(_AboutPoints, frozen=True):
    """A dig brings so many cards, after which cards worth `points` could be laid in this turn."""

    cards: int
    points: int


class Opens(_AboutPoints, frozen=True):
    """The first melds of this turn count so many points, and the opening asks for `needed`."""

    points: int
    needed: int


class Burden(_AboutPoints, frozen=True):
    """The move that is not advised would leave so many cards in the hand, which now has fewer."""

    cards: int
    now: int
    is_dig: bool  # Otherwise it is a buy.


class WouldEndTheGame(_AboutPoints, frozen=True):
    """Being caught with `more` points would bring a seat to the target, but not with `fewer`."""

    seat: int
    is_own: bool
    total: int
    target: int
    fewer: int
    more: int


class WouldLoseTheGame(_AboutPoints, frozen=True):
    """The player could go out, but another seat's total and laid points would be ahead."""

    seat: int
    theirs: int
    own: int


class Doubles(_AboutPoints, frozen=True):
    """The player has no meld yet, at a table where going out in one turn doubles the points."""

    left: int  # So many cards of the hand can't be laid yet, one of which can be the discard.
