"""Claims about points: those of the cards, of the hand and of the game."""

from typing import NamedTuple

from p2p_rummy.rules.cards import Card, spell
from p2p_rummy.rules.game import Namer
from p2p_rummy.text import Phrase, count


class Counts(NamedTuple):
    """The card that goes counts more than another, which stays or comes in its place."""

    card: Card
    points: int
    other: Card
    other_points: int

    def said(self, name: Namer) -> str:
        return Phrase(
            self.card,
            f" counts {count(self.points, 'point')} if you are caught with it, and ",
            self.other,
            f" only {self.other_points}",
        )


class Deadwood(NamedTuple):
    """The discard leaves less deadwood than that of `other` would."""

    points: int
    other: Card
    otherwise: int

    def said(self, name: Namer) -> str:
        return Phrase(
            f"it leaves a deadwood of {self.points}, where throwing ",
            self.other,
            f" would leave {self.otherwise}",
        )


class LessDeadwood(NamedTuple):
    """Taking the top discard, and then throwing `thrown`, lowers the deadwood."""

    thrown: Card
    now: int
    then: int

    def said(self, name: Namer) -> str:
        return f"your deadwood falls from {self.now} to {self.then}"


class Sheds(NamedTuple):
    """Laying these cards takes so many points out of the hand."""

    cards: tuple[Card, ...]
    points: int

    def said(self, name: Namer) -> str:
        return Phrase(
            "laying ",
            spell(self.cards),
            f" leaves you {count(self.points, 'point')} fewer to be caught with",
        )


class Scores(NamedTuple):
    """The move puts so many points on the table, where they count for the player."""

    points: int

    def said(self, name: Namer) -> str:
        return f"it scores {count(self.points, 'point')} at once"


class Haul(NamedTuple):
    """A dig brings so many cards, after which cards worth `points` could be laid in this turn."""

    cards: int
    points: int

    def said(self, name: Namer) -> str:
        return f"it brings you {self.cards} cards, and lets you lay {count(self.points, 'point')}"


class Opens(NamedTuple):
    """The first melds of this turn count so many points, and the opening asks for `needed`."""

    points: int
    needed: int

    def said(self, name: Namer) -> str:
        return (
            f"you can open, with {self.points} points"
            + f" where {self.needed} are needed" * bool(self.needed)
        )


class Burden(NamedTuple):
    """The move that is not advised would leave so many cards in the hand, which now has fewer."""

    verb: str
    cards: int
    now: int

    def said(self, name: Namer) -> str:
        return f"{self.verb} would leave you {self.cards} cards to get rid of, not {self.now}"


class WouldEndTheGame(NamedTuple):
    """Being caught with `more` points would bring a seat to the target, but not with `fewer`."""

    seat: int
    is_own: bool
    total: int
    target: int
    fewer: int
    more: int

    def said(self, name: Namer) -> str:
        who = "you" if self.is_own else name(self.seat)
        return (
            f"being caught with {self.more} would take {who} from {self.total} to the "
            f"{self.target} that ends the game, and this way you hold only {self.fewer}"
        )


class WouldLoseTheGame(NamedTuple):
    """The player could go out, but another seat's total and laid points would be ahead."""

    seat: int
    theirs: int
    own: int

    def said(self, name: Namer) -> str:
        return (
            f"going out would leave you on {self.own}, while {name(self.seat)} has {self.theirs} "
            "with the cards on the table"
        )


class Doubles(NamedTuple):
    """The player has no meld yet, at a table where going out in one turn doubles the points."""

    left: int  # So many cards of the hand can't be laid yet, one of which can be the discard.

    def said(self, name: Namer) -> str:
        return (
            "going out in one turn doubles the points, and you can lay all but "
            f"{self.left} of your cards already"
        )


class MayKnock(NamedTuple):
    """A knock would leave this deadwood, and the other player has discarded so many times."""

    deadwood: int
    seat: int
    turns: int
    is_advised: bool

    def said(self, name: Namer) -> str:
        turns = f"{name(self.seat)} has had {'only ' * (self.turns < 6)}{count(self.turns, 'turn')}"
        if self.is_advised:
            return f"you are down to a deadwood of {self.deadwood}, and {turns} to get as low"
        return f"a knock with {self.deadwood} could be undercut, since {turns}"
