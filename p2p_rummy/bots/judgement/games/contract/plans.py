"""An estimate of how likely a hand is to make its contract soon, from the cards still to come.

A *shape* is one way to make a meld, such as a set of nines, or the 4 to 7 of hearts. Its *gaps* are
the cards of it that the hand does not hold. A *plan* gives each meld of the contract a shape, and
succeeds if enough gaps are filled in the next few turns for the hand's wilds to cover the rest.

Plans are built one meld at a time, and only the likeliest are kept at each step. Their chances are
summed, so a hand with many ways to improve counts for more than one with a single way.

Cards are held as bits, in the masks, lines and stacks that `laying/stacks.py` explains.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.melding import LayOffs
from p2p_rummy.bots.judgement.laying.stacks import EVERY_COPY, masks_of, minus
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, each_bit, lines_of
from p2p_rummy.rules.search.shapes import Shape, clash, shapes
from p2p_rummy.rules.terms import Need
from p2p_rummy.rules.view import View

_CARDS_SEEN_SOON = 7.0  # A seat is taken to see this many new cards in its next few turns.
_TRIED = {"run": 12, "set": 6}  # How many shapes are tried for each meld.
_LONGEST = 13  # No meld is planned with more cards than this.
_PLANS_EXTENDED = 14  # So many plans are kept between one meld and the next.
_PLANS_KEPT = 28  # So many are kept after the last meld.


class Target(NamedTuple):
    """A shape, with what can be worked out about it before any hand is known."""

    shape: Shape
    usable: int  # The cards of a stack that belong to the shape.
    lay_offs: LayOffs  # What its meld would take, once laid.


class MeldPlan(NamedTuple):
    """How near some cards come to making one shape."""

    chance: float  # That all its gaps are filled soon, with no wild from the hand.
    # A wild in one gap divides that chance by the gap's own. This is the sum of those factors over
    # the gaps, so one wild that may go anywhere multiplies the chance by it.
    wild_boost: float
    gaps: int
    natural_gaps: int  # How many of them no wild may fill, because of the limits on wilds.
    held: int  # A stack of the cards at hand that belong to the shape.
    used: int  # Those of `held` that the meld takes. A set may have more than it needs.
    needed: int  # Those of `used` for which no other card at hand could stand in.
    wanted: int  # A mask of the cards that would fill a gap.
    target: Target


class ContractPlan(NamedTuple):
    """A shape for each meld so far. A field that `MeldPlan` has too is for all of them together."""

    chance: float
    wild_boost: float
    gaps: int
    natural_gaps: int
    left: int  # A stack of the cards that none of the melds uses.
    needed: int
    wanted: int
    melds: tuple[MeldPlan, ...]
    # The place of its latest shape among those tried. It keeps two melds of one kind and size from
    # being tried in both orders.
    last: int


class Prospect(NamedTuple):
    """How near a hand is to its contract, over all the plans that were kept."""

    missing: int  # How many cards the nearest plan is short, once the wilds are used.
    total: float  # The sum of the plans' chances.
    # The sum of the square roots of those. The less likely plans count for more in it, as they do
    # when a hand lasts long.
    breadth: float
    best: float  # The chance of the best plan alone.
    wanted: int  # A mask of the cards that would bring the hand nearer.
    left: int  # A stack of the cards that the best plan leaves unused.
    wilds: int  # How many wilds it leaves unused.
    lay_offs: LayOffs  # What its melds would take, once laid.


class ContractPlanner:
    """Finds the best plans for one hand once, and weighs them again for each discard."""

    def __init__(self, hand: int, wilds: int, guesses: Guesses) -> None:
        self._hand, self._wilds, self._guesses = hand, wilds, guesses
        # The chance of seeing one particular card soon.
        self._rate = _CARDS_SEEN_SOON / max(guesses.cards_to_come, 20)
        # Nobody discards a wild, so one comes only from the stock.
        self._chance_of_a_wild = 0.01 + min(0.3 * self._rate * guesses.wilds_out, 0.2)
        self._meld_plans: dict[tuple[int, int, int], MeldPlan] = {}
        self._card_chances: dict[int, float] = {}
        self._plans = self._search(_needs(guesses.view))
        self._plan_chances = [_chance_with_wilds(*plan[:4], wilds) for plan in self._plans]

    def without(self, bit: int) -> Prospect:
        """Return the hand's prospect once the card with this bit has gone.

        A bit of 0 removes nothing, and the bit of any wild removes one wild.
        """
        is_wild = bool(bit & self._guesses.lines.wilds)
        wilds, bit = self._wilds - is_wild, 0 if is_wild else bit
        chance = self._chance_of_card(bit) if bit else 1.0
        total, breadth, fewest, wanted, most, best = 0.0, 0.0, 99, 0, -1.0, None
        for plan, with_wilds in zip(self._plans, self._plan_chances, strict=True):
            # A plan gains a gap if it needs the card and has no other copy of it.
            gaps, lost = plan.gaps, plan.needed & bit and not plan.left & bit
            if lost:
                gaps += 1
                with_wilds = _chance_with_wilds(
                    plan.chance * chance,
                    plan.wild_boost + 1 / chance,
                    gaps,
                    plan.natural_gaps,
                    wilds,
                )
            elif is_wild:
                with_wilds = _chance_with_wilds(*plan[:4], wilds)
            total, breadth = total + with_wilds, breadth + math.sqrt(with_wilds)
            missing = max(gaps - wilds, plan.natural_gaps)
            if missing <= fewest:
                wanted = (wanted if missing == fewest else 0) | plan.wanted | (bit if lost else 0)
                fewest = missing
            if with_wilds > most:
                most, best = with_wilds, plan
        if not best:
            return Prospect(
                len(self._guesses.view.hand), 0.0, 0.0, 0.0, 0, self._hand, wilds, LayOffs()
            )
        lay_offs = LayOffs()
        for meld in best.melds:
            lay_offs = lay_offs.together_with(meld.target.lay_offs)
        left, spare = minus(best.left, bit), max(wilds - best.gaps, 0)
        return Prospect(fewest, total, breadth, most, wanted, left, spare, lay_offs)

    def _search(self, needs: list[Need]) -> list[ContractPlan]:
        """Return the best plans for the whole contract, adding one meld at a time."""
        plans = [ContractPlan(1.0, 0.0, 0, 0, self._hand, 0, 0, (), 0)]
        for at, need in enumerate(needs):
            if not (repeats := at > 0 and need == needs[at - 1]):
                tried = self._likeliest(need)
            is_last = at == len(needs) - 1
            best = self._best_first(plans, tried, repeats, self._wilds if is_last else 0)
            plans = list(islice(best, _PLANS_KEPT if is_last else _PLANS_EXTENDED))
        return plans

    def _best_first(
        self, plans: list[ContractPlan], tried: list[MeldPlan], repeats: bool, wilds: int
    ) -> Iterator[ContractPlan]:
        """Yield each plan extended by each of the melds in `tried`, the likeliest first.

        `repeats` says that this meld is of the same kind and size as the one before. The melds were
        planned for the whole hand, so one may count on cards that a plan already uses. That is only
        checked when the pair reaches the head of the queue. If it does, the meld is planned again
        from the cards that the plan leaves, and goes back into the queue.
        """

        def with_wilds(plan: ContractPlan, meld: MeldPlan) -> float:
            chance, wild_boost = plan.chance * meld.chance, plan.wild_boost + meld.wild_boost
            return _chance_with_wilds(
                chance,
                wild_boost,
                plan.gaps + meld.gaps,
                plan.natural_gaps + meld.natural_gaps,
                wilds,
            )

        queue = [
            (-with_wilds(plan, meld) if wilds else -plan.chance * meld.chance, at, index, meld)
            for at, plan in enumerate(plans)
            for index, meld in enumerate(tried)
            if index >= plan.last or not repeats
        ]
        heapq.heapify(queue)
        while queue:
            _, at, index, meld = heapq.heappop(queue)
            plan, target = plans[at], meld.target
            if plan.left & target.usable != meld.held:
                meld = self._meld_plan(target, plan.left & target.usable)
                heapq.heappush(queue, (-with_wilds(plan, meld), at, index, meld))
            elif not any(
                clash(target.shape, other.target.shape, self._guesses.rules) for other in plan.melds
            ):
                yield _extended(plan, meld, index)

    def _likeliest(self, need: Need) -> list[MeldPlan]:
        """Return plans for the few shapes by which the hand is likeliest to make this meld."""
        hand, tried, targets = self._hand, _TRIED[need.kind], _targets(need, self._guesses.rules)
        fullest = sorted(targets, key=lambda target: -(hand & target.usable).bit_count())
        melds = [self._meld_plan(target, hand & target.usable) for target in fullest[: tried + 3]]
        return sorted(melds, key=lambda meld: -meld.chance)[:tried]

    def _meld_plan(self, target: Target, held: int) -> MeldPlan:
        key = target.shape.mask, target.shape.size, held
        if key not in self._meld_plans:
            self._meld_plans[key] = self._work_out(target, held)
        return self._meld_plans[key]

    def _work_out(self, target: Target, held: int) -> MeldPlan:
        """Work out how near the stack `held` comes to the target's shape."""
        size, rules, used = target.shape.size, self._guesses.rules, held
        while used.bit_count() > size:
            used &= used - 1  # Drop the lowest bit.
        gaps, needed = size - used.bit_count(), held if used == held else 0
        natural_gaps = max(gaps - rules.most_wilds(size), 0)
        if target.shape.places:
            # In a run, each gap needs one particular card.
            wanted = target.shape.mask & ~held
            chances = list(map(self._chance_of_card, each_bit(wanted)))
            if not rules.wilds_may_touch:
                natural_gaps = max(natural_gaps, ((wanted & wanted >> 1).bit_count() + 1) // 2)
        else:
            wanted = (
                (target.shape.mask if rules.set_suits == "any" else target.shape.mask & ~held)
                if gaps
                else 0
            )
            # In a set, all the gaps draw on the same outs, so each is harder to fill than the last.
            outs = self._guesses.outs(wanted)
            chances = [self._chance_of_outs(max(outs - n, 0) / (n + 1)) for n in range(gaps)]
        wild_boost = sum([1 / chance for chance in chances])
        return MeldPlan(
            math.prod(chances), wild_boost, gaps, natural_gaps, held, used, needed, wanted, target
        )

    def _chance_of_card(self, bit: int) -> float:
        """Return the chance that a gap for this one card is filled soon."""
        if bit not in self._card_chances:
            self._card_chances[bit] = self._chance_of_outs(self._guesses.outs(bit))
        return self._card_chances[bit]

    def _chance_of_outs(self, outs: float) -> float:
        """Estimate the chance that a gap is filled soon, by one of its outs or by a new wild."""
        return self._chance_of_a_wild + (1 - self._chance_of_a_wild) * outs * self._rate / (
            1 + outs * self._rate / 2
        )


def _needs(view: View) -> list[Need]:
    """Return the melds to plan for, with runs before sets and longer melds before shorter.

    If the whole hand must go down at once, the cards beyond the contract's size are shared out
    among its runs, or among its sets if it has no run.
    """
    kinds, sizes = zip(*sorted(view.contract), strict=True)
    held = len(view.hand) + (view.phase != "play")
    extra, growing = max(held - sum(sizes), 0) * view.all_at_once, kinds.count(kinds[0])
    grown = (size + (extra + at) // growing * (at < growing) for at, size in enumerate(sizes))
    needs = (Need(kind, min(size, _LONGEST)) for kind, size in zip(kinds, grown, strict=True))
    return sorted(needs, key=lambda need: (need.kind, -need.size))


def _chance_with_wilds(
    chance: float, wild_boost: float, gaps: int, natural_gaps: int, wilds: int
) -> float:
    """Return a plan's chance, summed over each choice of gaps for the wilds to fill.

    With two or more wilds the sum is approximate, since all gaps are taken to be equally hard.
    """
    wilds = min(wilds, gaps - natural_gaps)
    if wilds == gaps:
        return 1.0
    return (
        min(chance * math.comb(gaps, wilds) * (wild_boost / gaps) ** wilds, 0.9)
        if wilds
        else chance
    )


def _extended(plan: ContractPlan, meld: MeldPlan, index: int) -> ContractPlan:
    return ContractPlan(
        plan.chance * meld.chance,
        plan.wild_boost + meld.wild_boost,
        plan.gaps + meld.gaps,
        plan.natural_gaps + meld.natural_gaps,
        reduce(minus, masks_of(meld.used), plan.left),
        plan.needed | meld.needed,
        plan.wanted | meld.wanted,
        (*plan.melds, meld),
        index,
    )


@cache
def _targets(need: Need, rules: Rules) -> list[Target]:
    """Return a target for each shape that this meld can take."""
    targets, places = [], lines_of(rules).places
    for shape in shapes(need, rules):
        faces = shape.mask
        if shape.places:
            ends = BIT[shape.faces[0]] >> 1 & places, BIT[shape.faces[0]] << shape.size & places
            targets.append(Target(shape, faces, LayOffs(0, *ends)))
        else:
            usable = faces * EVERY_COPY if rules.set_suits == "any" else faces
            targets.append(Target(shape, usable, LayOffs(faces)))
    return targets
