"""How likely a hand is to make its contract soon, given the cards that are still out.

A plan gives each meld of the contract a shape. Its weight is the chance that enough of its gaps are
filled in the next few turns for the wilds to cover the rest. The weights of the best plans are
summed, so a hand with many ways to improve counts for more than one with a single way.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple

from p2p_rummy.bots.judgement.cover import Openings
from p2p_rummy.bots.judgement.reading import Reading
from p2p_rummy.bots.judgement.stacks import EACH_LAYER, layers, minus
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, each_bit, lines_of
from p2p_rummy.rules.search.shapes import Shape, clash, shapes
from p2p_rummy.rules.terms import Need
from p2p_rummy.rules.view import View

_CARDS_SEEN_SOON = 7.0
_TRIED = {"run": 12, "set": 6}
_LONGEST = 13
_PLANS_EXTENDED, _PLANS_KEPT = 14, 28


class Fit(NamedTuple):
    """How one shape stands with some cards."""

    chance: float  # that all its gaps are filled
    ease: float  # the sum of 1 / chance over its gaps: what a wild in one of them is worth
    gaps: int
    lacks: int  # gaps that no wild may fill
    held: int
    used: int
    needed: int  # of the cards used, those for which no other could stand
    wanted: int
    form: "Form"


class Form(NamedTuple):
    shape: Shape
    reach: int  # the bits of a stack that it can use
    grows: Openings


class ContractPlan(NamedTuple):
    chance: float
    ease: float
    gaps: int
    lacks: int
    left: int
    needed: int
    wanted: int
    fits: tuple[Fit, ...]
    last: int  # among the shapes tried, so that two like melds are not tried in both orders


class Prospect(NamedTuple):
    missing: int
    weight: float
    breadth: float  # the same with the less likely plans counting for more, as in a long hand
    best: float  # the weight of the best plan alone
    wanted: int  # the cards that would bring it nearer
    left: int  # the stack that the best plan does not use
    wilds: int  # likewise
    grows: Openings  # of that plan's melds


class Prospects:
    def __init__(self, hand: int, wilds: int, reading: Reading) -> None:
        self._hand, self._wilds, self._reading = hand, wilds, reading
        self._rate = _CARDS_SEEN_SOON / max(reading.pool, 20)
        # Nobody discards a wild, so one comes only from the stock.
        self._of_wild = 0.01 + min(0.3 * self._rate * reading.wilds_out, 0.2)
        self._fits: dict[tuple[int, int, int], Fit] = {}
        self._chances: dict[int, float] = {}
        self._plans = self._search(_needs(reading.view))
        self._weights = [_weight(*plan[:4], wilds) for plan in self._plans]

    def without(self, bit: int) -> Prospect:
        """Once a card has gone: 0 is none, and any wild's bit is a wild."""
        is_wild = bool(bit & self._reading.lines.wilds)
        wilds, bit = self._wilds - is_wild, 0 if is_wild else bit
        chance = self._comes(bit) if bit else 1.0
        total, breadth, fewest, wanted, most, best = 0.0, 0.0, 99, 0, -1.0, None
        for plan, weight in zip(self._plans, self._weights, strict=True):
            gaps, lost = plan.gaps, plan.needed & bit and not plan.left & bit
            if lost:
                gaps += 1
                weight = _weight(
                    plan.chance * chance, plan.ease + 1 / chance, gaps, plan.lacks, wilds
                )
            elif is_wild:
                weight = _weight(*plan[:4], wilds)
            total, breadth = total + weight, breadth + math.sqrt(weight)
            missing = max(gaps - wilds, plan.lacks)
            if missing <= fewest:
                wanted = (wanted if missing == fewest else 0) | plan.wanted | (bit if lost else 0)
                fewest = missing
            if weight > most:
                most, best = weight, plan
        if not best:
            return Prospect(
                len(self._reading.view.hand), 0.0, 0.0, 0.0, 0, self._hand, wilds, Openings()
            )
        grows = Openings()
        for fit in best.fits:
            grows = grows.beside(fit.form.grows)
        left, spare = minus(best.left, bit), max(wilds - best.gaps, 0)
        return Prospect(fewest, total, breadth, most, wanted, left, spare, grows)

    def _search(self, needs: list[Need]) -> list[ContractPlan]:
        plans = [ContractPlan(1.0, 0.0, 0, 0, self._hand, 0, 0, (), 0)]
        for at, need in enumerate(needs):
            if not (repeats := at > 0 and need == needs[at - 1]):
                tried = self._likeliest(need)
            is_last = at == len(needs) - 1
            best = self._best_first(plans, tried, repeats, self._wilds if is_last else 0)
            plans = list(islice(best, _PLANS_KEPT if is_last else _PLANS_EXTENDED))
        return plans

    def _best_first(
        self, plans: list[ContractPlan], tried: list[Fit], repeats: bool, wilds: int
    ) -> Iterator[ContractPlan]:
        """Each plan with one more meld. Only when one comes up is it checked for shared cards."""

        def weight(plan: ContractPlan, fit: Fit) -> float:
            chance, ease = plan.chance * fit.chance, plan.ease + fit.ease
            return _weight(chance, ease, plan.gaps + fit.gaps, plan.lacks + fit.lacks, wilds)

        queue = [
            (-weight(plan, fit) if wilds else -plan.chance * fit.chance, at, index, fit)
            for at, plan in enumerate(plans)
            for index, fit in enumerate(tried)
            if index >= plan.last or not repeats
        ]
        heapq.heapify(queue)
        while queue:
            _, at, index, fit = heapq.heappop(queue)
            plan, form = plans[at], fit.form
            if plan.left & form.reach != fit.held:
                fit = self._fit(form, plan.left & form.reach)
                heapq.heappush(queue, (-weight(plan, fit), at, index, fit))
            elif not any(clash(form.shape, f.form.shape, self._reading.rules) for f in plan.fits):
                yield _extended(plan, fit, index)

    def _likeliest(self, need: Need) -> list[Fit]:
        hand, tried, forms = self._hand, _TRIED[need.kind], _forms(need, self._reading.rules)
        fullest = sorted(forms, key=lambda form: -(hand & form.reach).bit_count())
        fits = [self._fit(form, hand & form.reach) for form in fullest[: tried + 3]]
        return sorted(fits, key=lambda fit: -fit.chance)[:tried]

    def _fit(self, form: Form, held: int) -> Fit:
        key = form.shape.mask, form.shape.size, held
        if key not in self._fits:
            self._fits[key] = self._work_out(form, held)
        return self._fits[key]

    def _work_out(self, form: Form, held: int) -> Fit:
        size, rules, used = form.shape.size, self._reading.rules, held
        while used.bit_count() > size:
            used &= used - 1
        gaps, needed = size - used.bit_count(), held if used == held else 0
        lacks = max(gaps - rules.most_wilds(size), 0)
        if form.shape.places:
            wanted = form.shape.mask & ~held
            chances = list(map(self._comes, each_bit(wanted)))
            if not rules.wilds_may_touch:
                lacks = max(lacks, ((wanted & wanted >> 1).bit_count() + 1) // 2)
        else:
            wanted = (
                (form.shape.mask if rules.set_suits == "any" else form.shape.mask & ~held)
                if gaps
                else 0
            )
            outs = self._reading.outs(wanted)
            chances = [self._chance(max(outs - n, 0) / (n + 1)) for n in range(gaps)]
        ease = sum([1 / chance for chance in chances])
        return Fit(math.prod(chances), ease, gaps, lacks, held, used, needed, wanted, form)

    def _comes(self, bit: int) -> float:
        if bit not in self._chances:
            self._chances[bit] = self._chance(self._reading.outs(bit))
        return self._chances[bit]

    def _chance(self, outs: float) -> float:
        return self._of_wild + (1 - self._of_wild) * outs * self._rate / (1 + outs * self._rate / 2)


def _needs(view: View) -> list[Need]:
    """Runs first. Where the whole hand must go down, its further cards are shared out to them."""
    kinds, sizes = zip(*sorted(view.contract), strict=True)
    held = len(view.hand) + (view.phase != "play")
    extra, growing = max(held - sum(sizes), 0) * view.all_at_once, kinds.count(kinds[0])
    grown = (size + (extra + at) // growing * (at < growing) for at, size in enumerate(sizes))
    needs = (Need(kind, min(size, _LONGEST)) for kind, size in zip(kinds, grown, strict=True))
    return sorted(needs, key=lambda need: (need.kind, -need.size))


def _weight(chance: float, ease: float, gaps: int, lacks: int, wilds: int) -> float:
    """The sum over each choice of gaps for the wilds. With two or more, gaps count as alike."""
    wilds = min(wilds, gaps - lacks)
    if wilds == gaps:
        return 1.0
    return min(chance * math.comb(gaps, wilds) * (ease / gaps) ** wilds, 0.9) if wilds else chance


def _extended(plan: ContractPlan, fit: Fit, index: int) -> ContractPlan:
    return ContractPlan(
        plan.chance * fit.chance,
        plan.ease + fit.ease,
        plan.gaps + fit.gaps,
        plan.lacks + fit.lacks,
        reduce(minus, layers(fit.used), plan.left),
        plan.needed | fit.needed,
        plan.wanted | fit.wanted,
        (*plan.fits, fit),
        index,
    )


@cache
def _forms(need: Need, rules: Rules) -> list[Form]:
    forms, places = [], lines_of(rules).places
    for shape in shapes(need, rules):
        faces = shape.mask
        if shape.places:
            ends = BIT[shape.faces[0]] >> 1 & places, BIT[shape.faces[0]] << shape.size & places
            forms.append(Form(shape, faces, Openings(0, *ends)))
        else:
            reach = faces * EACH_LAYER if rules.set_suits == "any" else faces
            forms.append(Form(shape, reach, Openings(faces)))
    return forms
