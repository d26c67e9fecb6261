"""What can be wrong with a line, a message or a file. None of it proves anything about anyone."""

from p2p_rummy.facts import Fact
from p2p_rummy.log.offences import Offence


class Flaw(Fact, frozen=True):
    """What is wrong with one value or line. `Malformed` carries one."""

    worded_in = "flaws"


class FileFlaw(Fact, frozen=True):
    """What is wrong with a file, and where. `Damaged` and `Unreadable` carry one."""

    worded_in = "flaws"


class NotCanonical(Flaw, frozen=True): ...


class Undecodable(Flaw, frozen=True):
    detail: str  # the decoder's own complaint


class NotJson(Flaw, frozen=True): ...


class RepeatedKey(Flaw, frozen=True): ...


class ImpossibleValue(Flaw, frozen=True): ...


class NotAMessage(Flaw, frozen=True): ...


class CharterMissing(Flaw, frozen=True): ...


class UncleanTitle(Flaw, frozen=True): ...


class UncleanName(Flaw, frozen=True): ...


class WeakSeatKey(Flaw, frozen=True): ...


class Misspelt(Flaw, frozen=True): ...


class MisplacedIdentity(Flaw, frozen=True): ...


class WeakIdentity(Flaw, frozen=True): ...


class UnvouchedSeat(Flaw, frozen=True): ...


class MisplacedLender(Flaw, frozen=True): ...


class UncleanLender(Flaw, frozen=True): ...


class UnvouchedLoan(Flaw, frozen=True): ...


class SeatsAlike(Flaw, frozen=True): ...


class UnplayableRules(Flaw, frozen=True):
    why: Fact


class RulesTooNew(Flaw, frozen=True): ...


class NotTheLatestVersion(Flaw, frozen=True): ...


class VersionsDiffer(Flaw, frozen=True): ...


class CharterUnsigned(Flaw, frozen=True): ...


class CharterForged(Flaw, frozen=True): ...


class LineForged(Flaw, frozen=True): ...


class LineTooNew(Flaw, frozen=True): ...


class LineOverlong(Flaw, frozen=True): ...


class BrokenChain(Flaw, frozen=True): ...


class StrayLine(Flaw, frozen=True): ...


class LineOutOfOrder(Flaw, frozen=True): ...


class LineMissing(Flaw, frozen=True): ...


class WrongSigners(Flaw, frozen=True): ...


class AfterTheEnd(Flaw, frozen=True): ...


class BallotMissing(Flaw, frozen=True): ...


class BallotReplaced(Flaw, frozen=True): ...


class NoInALog(Flaw, frozen=True): ...


class StaleEvidence(Flaw, frozen=True): ...


class SignedAFoul(Flaw, frozen=True):
    seat: int
    offence: Offence


class BadLine(FileFlaw, frozen=True):
    line: int
    flaw: Fact


class NestedTooDeep(FileFlaw, frozen=True):
    line: int
    limit: int


class NotTheCharter(FileFlaw, frozen=True):
    line: int


class NotThisSeats(FileFlaw, frozen=True):
    line: int


class NewerLog(FileFlaw, frozen=True): ...


class NotALog(FileFlaw, frozen=True): ...


class WhereLogsAre(FileFlaw, frozen=True): ...
