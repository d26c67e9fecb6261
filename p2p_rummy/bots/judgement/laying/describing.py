"""From the hand that a choice leaves to the networks' inputs. Each game adds inputs of its own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

from p2p_rummy.bots.judgement.features import (
    Factor,
    Features,
    HandPoints,
    Inputs,
    InputsType,
    Stage,
    features_of,
    points_of,
)
from p2p_rummy.bots.judgement.laying.endings import ENDINGS
from p2p_rummy.bots.judgement.laying.giving import Exposure, Gift, exposure, gift
from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.melding import LayOffs, RoughMelding, lay_offs_on, meld_roughly
from p2p_rummy.bots.judgement.laying.progress import GoingOut, Holding, going_out
from p2p_rummy.bots.judgement.laying.stacks import minus
from p2p_rummy.bots.judgement.laying.table import TableState
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT
from p2p_rummy.rules.view import View

# What the seat has just chosen to do.
Occasion = Literal["discarded", "drawing", "buying", "passing"]


def laying_stage(
    file: str, name: str, *progress: InputsType, gifts: Sequence[InputsType] = ()
) -> Stage:
    """Return a stage with the inputs that all of these games have, and with some of its own."""
    parts: dict[InputsType, Factor] = dict.fromkeys((Holding, GoingOut, *progress), "progress")
    parts[HandPoints] = "points"
    parts |= dict.fromkeys((Gift, *gifts), "gift")
    parts[Exposure] = "exposure"
    return Stage(file, name, TableState, parts, ENDINGS)


class KeptHand(NamedTuple):
    """The hand that a choice leaves."""

    stack: int  # Its natural cards, in the form that `stacks.py` explains.
    wilds: int
    lost: int  # The bit of the card that was thrown or not bought, or else 0.
    thrown: Card | None


class Description(NamedTuple):
    """What a game makes of a kept hand."""

    stage: Stage
    melding: RoughMelding
    parts: Sequence[Inputs]  # Those of the stage that not every game has.
    unplanned: int = 0  # The points of the cards that a contract would not use.


class HandDescriber(ABC):
    """Gives the `Features` of each choice that is open to a view's cards, plus any `extra`."""

    def __init__(self, view: View, guesses: Guesses, extra: Sequence[Card] = ()) -> None:
        self.view, self._guesses, self._cards = view, guesses, (*view.hand, *extra)
        self._stack, self._wilds = guesses.stack(self._cards)
        self._table = lay_offs_on(view.position.melds, guesses.rules, guesses.packs)
        self._exposure = exposure(self._table, guesses)
        self._points = guesses.rules.worth(self._cards)

    @abstractmethod
    def describe(self, kept: KeptHand) -> Description: ...

    def points(self, without: Card | None) -> int:
        return self._points - (self._guesses.rules.value(without) if without else 0)

    def features(
        self, table: TableState, occasion: Occasion, without: Card | None = None
    ) -> Features:
        """Describe the situation that follows the occasion, with the card `without` gone."""
        guesses, bit = self._guesses, BIT[without] if without else 0
        wilds = self._wilds - bool(bit & guesses.lines.wilds)
        thrown = without if occasion == "discarded" else None
        stage, melding, own, unplanned = self.describe(
            KeptHand(minus(self._stack, bit), wilds, bit, thrown)
        )
        return features_of(
            stage,
            table,
            Holding(
                drawing=occasion == "drawing",
                buying=occasion == "buying",
                passing=occasion == "passing",
                cards=min(len(self._cards) - bool(bit), 30) / 10,
                wilds=min(wilds, 4) / 2,
                has_no_meld=not self.view.is_down(self.view.seat),
            ),
            going_out(melding, guesses),
            points_of(self.points(without), guesses.values(melding.left), unplanned, guesses.unit),
            gift(thrown, self._table, guesses) if thrown else Gift(),
            self._exposure,
            *own,
        )

    def _melding(
        self, stack: int, wilds: int, table: LayOffs, may_meld: bool = True
    ) -> RoughMelding:
        guesses = self._guesses
        may_meld = may_meld and guesses.rules.further_melds
        return meld_roughly(stack, wilds, table, guesses.lines, may_meld, guesses.set_copies)
