"""Why `judge` can't set up a written position."""

from p2p_rummy.facts import Fact


class CaseFlaw(Fact, frozen=True):
    worded_in = "cases"


class NoCases(CaseFlaw, frozen=True):
    pass


class InCase(CaseFlaw, frozen=True):
    number: int
    flaw: Fact


class NotAListOfTexts(CaseFlaw, frozen=True):
    key: str


class NoSeatWritten(CaseFlaw, frozen=True):
    text: str
    example: str


class NotAScoreForEach(CaseFlaw, frozen=True):
    seats: int


class NotADealForEach(CaseFlaw, frozen=True):
    seats: int


class CaseNamesNoGame(CaseFlaw, frozen=True):
    pass


class NotAHandForEach(CaseFlaw, frozen=True):
    hands: int


class SeatWithNoHand(CaseFlaw, frozen=True):
    seat: int
    hands: int


class NotOneUpcard(CaseFlaw, frozen=True):
    pass


class NoUpcardToOffer(CaseFlaw, frozen=True):
    pass


class UpcardNeverOffered(CaseFlaw, frozen=True):
    game: str
