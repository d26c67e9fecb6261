"""A seat's situation after a decision, as the named numbers that a network takes.

Each number is an *input*. Inputs that belong together make a *part*, which is a named tuple, and an
input's name is that of its part and its field, such as "HandPoints.dearest". A weights file lists
the names for which it was fitted. So an input can be added or dropped, and the fitter carries the
weights of all the others over. An input whose meaning changes needs a new name.

The caps, divisors, roots and logarithms in the parts only bring each number to a size of about 0 to
1. A truth value counts as 0 or 1, and points are counted in average cards. A number of outs is
given as a share of all the cards that may still come, which makes it the chance of drawing one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

Inputs = tuple[float, ...]  # One part.
InputsType = type[Any]
# A factor is a group of parts in which the choices of one decision can differ. A hint looks for its
# reason in the factor that decided the move. The last two have no inputs: they are the points
# that are laid on the table, and what the totals add.
Factor = Literal["progress", "points", "gift", "exposure", "laid", "score"]


@dataclass(frozen=True, eq=False)
class Stage:
    """A stage of play has its own inputs, and its own networks in `weights/{game}.json`."""

    game: str
    name: str
    table: InputsType  # The part that is the same for every choice of one decision.
    parts: Mapping[InputsType, Factor]
    endings: tuple[str, ...]  # The ways in which the hand can end.

    @cached_property
    def inputs(self) -> list[str]:
        parts = self.table, *self.parts
        return [f"{part.__name__}.{field}" for part in parts for field in part._fields]


class HandPoints(NamedTuple):
    """What the hand would cost. Every stage has them."""

    held: float
    left: float  # The points of the cards that can't be laid.
    dearest: float  # The dearest of those cards.
    unplanned: float  # The points of the cards that the contract does not use.


def points_of(held: int, left: Sequence[int], unplanned: int, unit: float) -> HandPoints:
    """Return the part for these points. `left` has those of each card that can't be laid."""
    return HandPoints(
        held=held / unit / 10,
        left=sum(left) / unit / 10,
        dearest=min(max(left, default=0) / unit, 3) / 2,
        unplanned=unplanned / unit / 10,
    )


class Features(NamedTuple):
    """One situation, with a value for each of the parts of its stage."""

    stage: Stage
    table: Inputs
    parts: Mapping[InputsType, Any]

    @property
    def own(self) -> list[float]:
        """The inputs that follow the table's, in the order of the stage."""
        return [number for part in self.stage.parts for number in self.parts[part]]

    def with_factor_of(self, other: "Features", factor: Factor) -> "Features":
        """Return the features with the parts of one factor replaced by those of `other`."""
        borrowed = {
            part: other.parts[part] for part, of in self.stage.parts.items() if of == factor
        }
        return self._replace(parts={**self.parts, **borrowed})


def features_of(stage: Stage, table: Inputs, *parts: Inputs) -> Features:
    return Features(stage, table, {type(part): part for part in parts})
