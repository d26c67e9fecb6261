"""Why someone can't be dealt in. The referee finds most of these, and the table the rest."""

from p2p_rummy.facts import Fact


class Obstacle(Fact, frozen=True):
    worded_in = "obstacles"


class SeatInPlay(Obstacle, frozen=True): ...


class ProvenCheat(Obstacle, frozen=True): ...


class BotsDontMove(Obstacle, frozen=True): ...


class HasTheSeat(Obstacle, frozen=True): ...


class NoMoreSeats(Obstacle, frozen=True):
    most: int


class NameOrKeySeated(Obstacle, frozen=True): ...


class BotWithoutOwner(Obstacle, frozen=True): ...


class MachineSeated(Obstacle, frozen=True): ...


class GameIsFull(Obstacle, frozen=True):
    game: str
    most: int


class CardsWouldRunOut(Obstacle, frozen=True): ...


class NamesakeSeated(Obstacle, frozen=True): ...


class GameHasEnded(Obstacle, frozen=True): ...


class NoDealLeft(Obstacle, frozen=True): ...


class HeardTooLate(Obstacle, frozen=True): ...


class NotNow(Obstacle, frozen=True): ...


class BegunUnderVersion1(Obstacle, frozen=True): ...
