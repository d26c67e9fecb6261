"""The events and the refusals that only Gin has."""

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.events import Event
from p2p_rummy.rules.refusals import Refusal


class GinEvent(Event, frozen=True):
    worded_in = "games.gin"


class PassedUpcard(GinEvent, frozen=True):
    pass


class Knocked(GinEvent, frozen=True):
    pass


class WentGin(GinEvent, frozen=True):
    pass


class WentBigGin(GinEvent, frozen=True):
    pass


class GinRefusal(Refusal, frozen=True):
    worded_in = "games.gin"


class NothingLaidUntilKnock(GinRefusal, frozen=True):
    pass


class UpcardOnOffer(GinRefusal, frozen=True):
    pass


class PassOnlyTheUpcard(GinRefusal, frozen=True):
    pass


class UpcardWasPassed(GinRefusal, frozen=True):
    pass


class KnockBeforeDraw(GinRefusal, frozen=True):
    pass


class KnockFaceDown(GinRefusal, frozen=True):
    pass


class ThrownAndMelded(GinRefusal, frozen=True):
    card: Card


class NoBigGin(GinRefusal, frozen=True):
    pass


class NotBigGin(GinRefusal, frozen=True):
    left: tuple[Card, ...]


class NotGin(GinRefusal, frozen=True):
    left: tuple[Card, ...]


class TooMuchDeadwood(GinRefusal, frozen=True):
    left: tuple[Card, ...]
    deadwood: int
    limit: int


class OnlyGinMayKnock(GinRefusal, frozen=True):
    left: tuple[Card, ...]
    deadwood: int
