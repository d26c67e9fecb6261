"""The judgement for Contract Rummy, where a hand is first weighed by its chance of going down.

`plans` estimates that chance, and `inputs` turns it into numbers for the networks.
"""

from functools import cached_property

from p2p_rummy.bots.judgement.games.contract.inputs import (
    Beginnings,
    GoingDown,
    beginnings,
    going_down,
)
from p2p_rummy.bots.judgement.games.contract.plans import ContractPlanner
from p2p_rummy.bots.judgement.laying.describing import (
    Description,
    HandDescriber,
    KeptHand,
    laying_stage,
)
from p2p_rummy.bots.judgement.laying.judgement import LayingJudgement

BUILDING = laying_stage("contract", "building", GoingDown, Beginnings)
ALL_AT_ONCE = laying_stage("contract", "all at once", GoingDown, Beginnings)  # no words
DOWN = laying_stage("contract", "down", Beginnings)
STAGES = BUILDING, ALL_AT_ONCE, DOWN


class _ContractDescriber(HandDescriber):
    @cached_property
    def _planner(self) -> ContractPlanner:
        return ContractPlanner(self._stack, self._wilds, self._guesses)

    def describe(self, kept: KeptHand) -> Description:
        view, guesses = self.view, self._guesses
        begun = beginnings(kept.stack, guesses)
        if view.is_down(view.seat):
            return Description(DOWN, self._melding(kept.stack, kept.wilds, self._table), [begun])
        # How near the hand is to going out depends on the cards that its best plan leaves over.
        prospect = self._planner.without(kept.lost)
        if view.all_at_once:
            stage, table = ALL_AT_ONCE, prospect.lay_offs
        else:
            stage, table = BUILDING, prospect.lay_offs.together_with(self._table)
        melding = self._melding(prospect.left, prospect.wilds, table, may_meld=stage is BUILDING)
        unplanned = sum(guesses.values(prospect.left))
        return Description(stage, melding, [going_down(prospect, guesses), begun], unplanned)


class ContractJudgement(LayingJudgement):
    describer = _ContractDescriber


JUDGEMENT = ContractJudgement
