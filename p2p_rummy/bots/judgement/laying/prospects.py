"""An estimate of how likely a hand is to make its contract soon, from the cards still to come.

- A *shape* is one way to make a meld, such as a set of nines, or the 4 to 7 of hearts.
- A *gap* is a card of a shape that the hand does not hold.
- A *fit* says how near some cards come to one shape.
- A *plan* gives each meld of the contract a shape. Its *weight* is the chance that enough of its
  gaps are filled in the next few turns for the wilds to cover the rest.

Plans are built one meld at a time, and only the best are kept at each step. Their weights are
summed, so a hand with many ways to improve counts for more than one with a single way. `stacks.py`
explains masks and stacks.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.cover import Openings
from p2p_rummy.bots.judgement.laying.reading import Reading
from p2p_rummy.bots.judgement.laying.stacks import EACH_LAYER, layers, minus
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, each_bit, lines_of
from p2p_rummy.rules.search.shapes import Shape, clash, shapes
from p2p_rummy.rules.terms import Need
from p2p_rummy.rules.view import View

_CARDS_SEEN_SOON = 7.0  # A seat is taken to see this many new cards in its next few turns.
_TRIED = {"run": 12, "set": 6}  # This many shapes are tried for each meld.
_LONGEST = 13  # No meld is planned with more cards than this.
# The search keeps the first number of plans between melds, and the second after the last meld.
_PLANS_EXTENDED, _PLANS_KEPT = 14, 28


class Fit(NamedTuple):
    """A fit says how near some cards come to making one shape."""

    chance: float  # All its gaps are filled soon with this probability.
    # This is the sum of 1 / chance over its gaps. Having a wild for any one of them multiplies the
    # chance of the whole by this much.
    ease: float
    gaps: int
    lacks: int  # This many of the gaps need natural cards, because of the limits on wilds.
    held: int  # This stack has the cards at hand that belong to the shape.
    used: int  # The shape takes these cards of `held`. A set may have more than it needs.
    needed: int  # No other card at hand could stand in for these cards of `used`.
    wanted: int  # The cards of this mask would fill a gap.
    form: "Form"


class Form(NamedTuple):
    """A form is a shape, with what can be worked out about it before any hand is known."""

    shape: Shape
    reach: int  # The shape can use these bits of a stack.
    grows: Openings  # Its meld would have these openings once laid.


class ContractPlan(NamedTuple):
    """A plan has a shape for each meld of the contract so far.

    `chance`, `ease`, `gaps`, `lacks`, `needed` and `wanted` are as in `Fit`, but for all its melds
    together. `left` is the stack of the cards that none of them uses.
    """

    chance: float
    ease: float
    gaps: int
    lacks: int
    left: int
    needed: int
    wanted: int
    fits: tuple[Fit, ...]
    # This is the index of its latest shape among those tried. It keeps two like melds from being
    # tried in both orders.
    last: int


class Prospect(NamedTuple):
    """A prospect says how near a hand is to its contract, over all the plans that were kept."""

    missing: int  # The nearest plan is this many cards short, once the wilds are used.
    weight: float  # The plans' weights add up to this.
    # This is the sum of the weights' square roots. The less likely plans count for more in it, as
    # they do when a hand lasts long.
    breadth: float
    best: float  # The best plan alone has this weight.
    wanted: int  # The cards of this mask would bring the hand nearer.
    left: int  # The best plan leaves this stack of cards unused.
    wilds: int  # The best plan leaves this many wilds unused.
    grows: Openings  # The best plan's melds would have these openings.


class Prospects:
    """The best plans for one hand are found here once, and weighed again for each discard."""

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
        """Return the hand's prospect once the card with this bit has gone.

        A bit of 0 removes nothing, and the bit of any wild removes one wild.
        """
        is_wild = bool(bit & self._reading.lines.wilds)
        wilds, bit = self._wilds - is_wild, 0 if is_wild else bit
        chance = self._comes(bit) if bit else 1.0
        total, breadth, fewest, wanted, most, best = 0.0, 0.0, 99, 0, -1.0, None
        for plan, weight in zip(self._plans, self._weights, strict=True):
            # A plan gains a gap if it needs the card and has no other copy of it.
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
            grows = grows.together_with(fit.form.grows)
        left, spare = minus(best.left, bit), max(wilds - best.gaps, 0)
        return Prospect(fewest, total, breadth, most, wanted, left, spare, grows)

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
        self, plans: list[ContractPlan], tried: list[Fit], repeats: bool, wilds: int
    ) -> Iterator[ContractPlan]:
        """Yield each plan extended by each of the fits in `tried`, the likeliest first.

        `repeats` says that this meld is of the same kind and size as the one before. The fits were
        made for the whole hand, so one may count on cards that a plan already uses. That is checked
        only when the pair reaches the head of the queue. If it does, the fit is made again from the
        cards that the plan leaves, and goes back into the queue.
        """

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
        """Return the fits of the few shapes by which the hand is likeliest to make this meld."""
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
        """Work out how near the stack `held` comes to the form's shape."""
        size, rules, used = form.shape.size, self._reading.rules, held
        while used.bit_count() > size:
            used &= used - 1  # This drops the lowest bit.
        gaps, needed = size - used.bit_count(), held if used == held else 0
        lacks = max(gaps - rules.most_wilds(size), 0)
        if form.shape.places:
            # In a run, each gap needs one particular card.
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
            # In a set, all the gaps draw on the same outs, so each is harder to fill than the last.
            outs = self._reading.outs(wanted)
            chances = [self._chance(max(outs - n, 0) / (n + 1)) for n in range(gaps)]
        ease = sum([1 / chance for chance in chances])
        return Fit(math.prod(chances), ease, gaps, lacks, held, used, needed, wanted, form)

    def _comes(self, bit: int) -> float:
        """Return the chance that a gap for this one card is filled soon."""
        if bit not in self._chances:
            self._chances[bit] = self._chance(self._reading.outs(bit))
        return self._chances[bit]

    def _chance(self, outs: float) -> float:
        """Estimate the chance that a gap is filled soon, by one of its outs or by a new wild."""
        return self._of_wild + (1 - self._of_wild) * outs * self._rate / (1 + outs * self._rate / 2)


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


def _weight(chance: float, ease: float, gaps: int, lacks: int, wilds: int) -> float:
    """Return a plan's weight: its chance, summed over each choice of gaps for the wilds to fill.

    With two or more wilds the sum is approximate, since all gaps are taken to be equally hard.
    """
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
    """Return the form of each shape that this meld can take."""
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
