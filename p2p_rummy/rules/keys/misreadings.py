"""Why a file of rules can't be read. Each `given` is what it held, cut short and safe to show."""

from typing import Literal

from p2p_rummy.facts import Fact

# A table of a TOML file. A number is that of a deal.
Section = Literal["the rules", "[points]", "the file", "the case"] | int


class Misreading(Fact, frozen=True):
    worded_in = "house.misreadings"


class EachOf(Misreading, frozen=True):
    """Stands for a key, where the fault is in an item of its list."""

    key: str


class PointsFor(Misreading, frozen=True):
    """Stands for a key of [points]."""

    card: str


Key = str | EachOf | PointsFor


class InFile(Misreading, frozen=True):
    path: str
    fault: object


class NotToml(Misreading, frozen=True):
    complaint: str  # The parser's own, with the line


class NewerRules(Misreading, frozen=True):
    pass


class NoGameNamed(Misreading, frozen=True):
    pass


class NotATable(Misreading, frozen=True):
    section: Section
    given: str


class UnknownKey(Misreading, frozen=True):
    section: Section
    given: str
    guess: str


class KeyGivenTwice(Misreading, frozen=True):
    section: Section
    key: str


class KeyWithoutMeaning(Misreading, frozen=True):
    key: str
    game: str
    switch: str  # The key that would give it one, or ""


class NotANumber(Misreading, frozen=True):
    key: Key
    given: str


class NotText(Misreading, frozen=True):
    key: Key
    given: str


class NotARank(Misreading, frozen=True):
    key: str
    given: str


class NotTrueOrFalse(Misreading, frozen=True):
    key: str
    given: str
    guess: str | None


class NotAChoice(Misreading, frozen=True):
    key: str
    given: str
    choices: tuple[str, ...]
    span: tuple[int, int] | None  # The numbers that the key takes as well
    guess: str | None
