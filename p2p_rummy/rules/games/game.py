"""What a game must state, and what holds unless it says otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2p_rummy.rules.ruleset import Rules


class Game(ABC):
    """A game as one rule set plays it."""

    has_contracts = False
    wilds_slide = False
    lowest_wins = False
    largest_set: int | None = None
    longest_run: int
    hands: int | None = None  # if their number is fixed

    scoring: str  # the sentence on who scores what
    ending: str  # the sentence on when it ends
    goal: str  # under the score sheet

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules

    @abstractmethod
    def check(self) -> None:
        """Raise RulesError if this game can't be played by these rules."""

    @abstractmethod
    def points(self, left: dict[int, int], went_out: int | None) -> dict[int, int]:
        """What each seat scores, from the value of the cards left in each hand."""

    @abstractmethod
    def is_over(self, hands: int, scores: Iterable[int]) -> bool: ...

    @abstractmethod
    def heading(self, hand: int, most_hands: int) -> str:
        """Above the table, in a game that stops after `most_hands`."""

    @abstractmethod
    def in_brief(self, deck: str) -> str: ...

    @abstractmethod
    def paragraphs(self, said: Mapping[str, str]) -> dict[str, list[str]]:
        """How cards are laid, under headings. `said` has each house rule's sentence."""
