"""What a game must put into words, and what is said unless it says otherwise.

Where a game has nothing to say, the answer is "".
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import ClassVar, NamedTuple

from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.parts.counting import is_doubled
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.words.lines import Line, Part, line
from p2p_rummy.words.messages import Message, say

# The headings under which the rules are told. A game may add its own.
THE_CARDS = say("The cards")
MELDS = say("Melds")
A_TURN = say("A turn")
MAY_I = say("May I")
THE_END_OF_A_HAND = say("The end of a hand")
SCORE = say("Score")

Paragraphs = dict[Message, list[Part]]  # by heading


class Stated(NamedTuple):
    """A sentence about the rules. Two rule sets are compared by the facts, never by the text."""

    facts: object  # the values of the house rules that the sentence tells of
    text: Part


class GameWords(ABC):
    presets: ClassVar[Mapping[str, Part]]  # a line about each, for the list of games
    # The help page's lines for the game's own moves, and in place of those for shared moves.
    # "" leaves a move out.
    help: ClassVar[Mapping[str, Part]] = {}
    topics: ClassVar[Mapping[str, Part]] = {}  # what `help WORD` says of the game's own words

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    # At the table

    laid_column: ClassVar[Part] = ""  # the heading over `Game.points_laid`

    @abstractmethod
    def heading(self, hand: int, most_hands: int, own: int = 0) -> Part:
        """Write the line above the table. `own` is the number of the viewer's deal, or 0."""

    def name_of_hand(self, position: Position) -> Part:
        """Write what follows the word "Deal" for this hand."""
        return str(position.hand)

    def preview(self, hand: int, own: int) -> Part:
        """Say what the next hand will ask of the players."""
        return ""

    def own_goal(self, position: Position, seat: int) -> Part:
        """Name what the seat has to lay, if that is not the same for all."""
        return ""

    def prompt(self, position: Position) -> Part:
        """Say what the player on turn can do now, if the usual words would be wrong."""
        return ""

    def label(self, position: Position, offer: Move) -> Part:
        """Label the button for one of the game's offers to the player on turn."""
        return str(offer)

    def table_note(self, position: Position) -> Part:
        """Write the label beside the piles, of what everyone must keep in mind in this hand."""
        return ""

    def table_reminder(self, position: Position) -> Part:
        """Say the same as `table_note`, as a sentence."""
        return ""

    def hand_note(self, position: Position, seat: int) -> Part:
        """Say how the seat's cards stand, if the usual words would be wrong."""
        return ""

    # On the score sheet

    # If hands in which a seat went down rank before points, the unit of the row that counts them.
    progress: ClassVar[Part] = ""

    def made(self, downs: int) -> Part:
        """Count such hands, as in "3 contracts"."""
        return ""

    @property
    @abstractmethod
    def goal(self) -> Part:
        """The sentence under the score sheet."""

    def outcome(self, position: Position, name: Callable[[int], Part], you: int = 0) -> Part:
        """Say in a sentence how the hand ended."""
        if not (seat := position.went_out):
            return say("The hand was blocked.")
        if not is_doubled(position):
            return say("You went out.") if seat == you else say("{name} went out.", name=name(seat))
        if seat == you:
            return say("You went out in one turn, which doubles the points.")
        return say("{name} went out in one turn, which doubles the points.", name=name(seat))

    def reckoning(self, position: Position, seat: int) -> Sequence[Part]:
        """Show how the seat's points came about, if the cards that it was left with don't.

        A row may be broken between any two of the parts.
        """
        return ()

    def after_hand(self, position: Position, seat: int) -> Part:
        """Remark on what the hand has meant for the seat, beyond its points."""
        return ""

    # In the rules

    scoring: ClassVar[Part]  # the sentence that says who scores what

    @property
    @abstractmethod
    def ending(self) -> Part:
        """The sentence that says when the game ends."""

    @abstractmethod
    def in_brief(self, deck: Part) -> Part:
        """Sum the game up for the lobby. `deck` names its packs and jokers."""

    def statements(self) -> dict[str, Stated]:
        """Return, by key, the sentences about the rules that only this game can give."""
        return {"target_score": Stated(self.rules.target_score, self.ending)}

    @abstractmethod
    def paragraphs(self, said: Mapping[str, Part]) -> Paragraphs:
        """Say how cards are laid. `said` has each house rule's sentence, or "" if it is moot."""

    def replacing(self, said: Mapping[str, Part]) -> Paragraphs:
        """Return the paragraphs that stand in place of the usual ones under these headings."""
        return {}


class WordsToATarget(GameWords):
    """The words of a game that ends when someone reaches `target_score`."""

    def heading(self, hand: int, most_hands: int, own: int = 0) -> Part:
        return say("Deal {number}: first to {target}", number=hand, target=self.rules.target_score)

    @property
    def goal(self) -> Part:
        return say("The first to {target} wins.", target=self.rules.target_score)

    @property
    def ending(self) -> Part:
        return say("The first to reach {target} wins.", target=self.rules.target_score)

    def in_brief(self, deck: Part) -> Part:
        return say("{deck}. First to {target} wins.", deck=deck, target=self.rules.target_score)


def card_by_card(part: Part) -> list[Line]:
    """Cut a part of a reckoning before and after each card, so that a long one can wrap."""
    pieces: list[Line] = []
    for is_card, spans in groupby(line(part), lambda span: span.card is not None):
        if is_card:
            pieces += ([span] for span in spans)
        elif words := "".join(span.text for span in spans).strip():
            pieces.append(line(words))
    return pieces
