"""What a person has come to do, and with which options. It loads nothing of the peer."""

from dataclasses import dataclass
from typing import NamedTuple

from p2p_rummy.errors import RummyError
from p2p_rummy.rules.playable import check_table, table_sizes
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.scoring import MAX_HANDS
from p2p_rummy.store.home import Home
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_n, sentences
from p2p_rummy.words.viewer import viewer


class LentBy(NamedTuple):
    name: str
    home: Home


@dataclass(frozen=True)
class Options:
    home: Home
    name: str = ""
    interface: str | None = None
    port: int | None = None
    level: str | None = None  # With no level given, a resumed game keeps its own.
    pace_s: float = 0.0
    autoplay: bool = False
    give_up_after_s: float = 120.0
    let_in: bool = False
    # News from starting up, which a full screen would cover if it were printed.
    notice: Part = ""
    lends: bool = False  # A lender shows their identity, so that their guests count with them.
    lender: LentBy | None = None  # Only for a guest, whose `home` is inside the lender's.


@dataclass(frozen=True)
class NewTable:
    rules: Rules
    players: int = 0  # all the seats, or 0 for however many come
    bots: int = 0
    hands: int = MAX_HANDS
    name: str = ""
    private: bool = False
    solo: bool = False
    level: str | None = None  # The table's bots play at this level, in place of the options'.
    after: str = ""  # A return match names here the table that it follows.
    expected: tuple[str, ...] = ()  # It waits for these people.

    def check(self) -> None:
        if self.players and self.bots >= self.players:
            cause = say_n(
                "{count} bot and you don't fit {seats} seats.",
                "{count} bots and you don't fit {seats} seats.",
                self.bots,
                seats=self.players,
            )
            if viewer().front == "shell":
                cure = say("Raise --players, which counts the bots too.")
            else:
                cure = say("Choose more seats, or fewer bots.")
            raise RummyError(sentences(cause, cure))
        if self.solo or self.players:
            check_table(self.rules, self.players or self.bots + 1)
        elif self.bots >= table_sizes(self.rules)[-1]:
            check_table(self.rules, self.bots + 1)


@dataclass(frozen=True)
class FindTable:
    wanted: str | None
    watch: bool
    late: bool = False  # If the game has begun, the person asks to be dealt in.


@dataclass(frozen=True)
class JoinTable:
    """The person joins or watches a table that has already been found."""

    table: str
    link: bytes
    addresses: tuple[str, ...]
    watch: bool
    late: bool = False


@dataclass(frozen=True)
class Resume:
    wanted: str | None
    repair: bool = False
    at: tuple[str, ...] = ()  # The others are looked for at these addresses too.
    # If the table has gone on without this seat, the person asks to be dealt in again.
    rejoin: bool = False


@dataclass(frozen=True)
class Learn:
    game: str = ""  # The first lesson is about this game. With none, the person is asked.


@dataclass(frozen=True)
class LookBack:
    at_tally: bool


Seating = NewTable | FindTable | JoinTable | Resume
Plan = Seating | Learn | LookBack
