"""The ways in which a proof can fail. A `ProofError` carries one."""

from typing import Literal

from p2p_rummy.facts import Fact

# The checks on a proof of shuffle, under their names in protocol.md.
Equation = Literal["start", "end", "factors", "steps", "powers", "masks", "bodies"]


class ProofFailure(Fact, frozen=True):
    worded_in = "fouls"


class WrongChallenge(ProofFailure, frozen=True): ...


class OffTheCurve(ProofFailure, frozen=True): ...


class Unreduced(ProofFailure, frozen=True): ...


class WrongLength(ProofFailure, frozen=True): ...


class FailedEquation(ProofFailure, frozen=True):
    equation: Equation
