"""The choices of one decision, each with its worth. A game's judgement lists the choices.

An *option* is a move together with the best way found to finish the turn after it. Its worth is the
lead that the networks expect in this hand, plus a *premium* for what the hand's likely endings mean
for the whole game. `stakes.py` works that out.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from p2p_rummy.bots.judgement.features import Factor, Features, Stage
from p2p_rummy.bots.judgement.networks import Forecaster, Outlook
from p2p_rummy.bots.judgement.stakes import HandResult, Stakes
from p2p_rummy.rules.moves import Move
from p2p_rummy.rules.view import View

Forecasters = Callable[[Stage], Forecaster]
_NEGLIGIBLE = 0.002  # An ending with a smaller chance than this is not priced.


class Option(NamedTuple):
    moves: tuple[Move, ...]  # The first is to be made now, and the others later in the same turn.
    worth: float  # In points.
    features: Features | None = None  # None if the option ends the hand for certain.
    premium: float = 0.0  # So much of the worth is owed to the totals, bonuses and doubling.
    banked: float = 0.0  # So much of it is scored already, by cards on the table.
    is_ruled_out: bool = False  # A plain rule of good play forbids it, whatever its worth.


class Judgement(ABC):
    """Weighs one seat's decision."""

    unit: float  # The points of an average card.
    stakes: Stakes

    def __init__(self, view: View, forecasters: Forecasters) -> None:
        self.view, self._forecasters = view, forecasters

    @abstractmethod
    def options(self) -> list[Option]:
        """Return the options, the best first."""

    @abstractmethod
    def of_move(self, move: Move) -> Option:
        """Return the best option that begins with this move, which must be legal."""

    def factors(self, best: Option, rival: Option) -> dict[Factor, float]:
        """Say how many points each factor gives `best` over the rival, or takes from it.

        Each factor's inputs are exchanged between the two, to see how far that moves their leads.
        Options of different stages can be compared only by the factors that have no inputs.
        """
        shares: dict[Factor, float] = {
            "score": best.premium - rival.premium,
            "laid": best.banked - rival.banked,
        }
        ours, theirs = best.features, rival.features
        if ours and theirs and ours.stage is theirs.stage:
            for factor in dict.fromkeys(ours.stage.parts.values()):
                mixed = ours.with_factor_of(theirs, factor), theirs.with_factor_of(ours, factor)
                outlooks = self._forecasters(ours.stage)([ours, theirs, *mixed])
                own, other, lessened, bettered = (outlook.lead for outlook in outlooks)
                shares[factor] = (own - lessened + bettered - other) / 2 * self.unit
        return shares

    def _outlooks(self, situations: Sequence[Features]) -> list[Outlook]:
        return self._forecasters(situations[0].stage)(situations) if situations else []

    def _expected(
        self,
        moves: tuple[Move, ...],
        features: Features,
        outlook: Outlook,
        premium_of: Callable[[str], float],
    ) -> Option:
        """Return an option that leaves the hand open. `premium_of` prices an ending by its name."""
        endings = zip(features.stage.endings, outlook.chances, strict=True)
        premium = sum(
            [chance * premium_of(name) for name, chance in endings if chance > _NEGLIGIBLE]
        )
        return Option(moves, outlook.lead * self.unit + premium, features, premium)

    def _certain(self, moves: tuple[Move, ...], result: HandResult) -> Option:
        """Return an option that ends the hand with this result."""
        premium = self.stakes.premium(result)
        return Option(moves, self.stakes.lead(result.counted) + premium, None, premium)


def ranked(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: (option.is_ruled_out, -option.worth))
