"""A seat's situation after a decision, as the numbers that the networks in `worth.py` take.

A network knows each number only by its place in the row. So if you change, add or move one, the
weights must be fitted again. The caps, divisors, roots and logarithms here only bring each number
to a size of about 0 to 1. A truth value counts as 0 or 1, and points are counted in average cards.
A number of outs is given as a share of the pool, which makes it a chance of drawing one.

The *stage* chooses the network. It is "basic" if there is no contract. Otherwise it is "building"
before the seat is down, or "all at once" if its whole hand must go down together, and then "down".
The *occasion* says what the seat has just chosen to do.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from p2p_rummy.bots.judgement.cover import Cover, cover, openings
from p2p_rummy.bots.judgement.prospects import Prospect, Prospects
from p2p_rummy.bots.judgement.reading import Reading
from p2p_rummy.bots.judgement.stacks import FACES, by_rank, layers, minus
from p2p_rummy.rules.cards import SUITS, Card
from p2p_rummy.rules.search.bits import BIT, CARD, each_bit, fold
from p2p_rummy.rules.view import View

HandStage = Literal["basic", "building", "all at once", "down"]
Occasion = Literal["discarded", "drawing", "buying", "passing"]
Numbers = tuple[float, ...]


class Features(NamedTuple):
    """Features describe one situation in numbers, grouped so that a hint can name its reason."""

    stage: HandStage
    table: Numbers  # These describe the table, and are the same for every choice of one decision.
    progress: Numbers  # These say how near the hand is to the contract, and to going out.
    # These are the points of the whole hand, of the cards that can't be laid, of the dearest of
    # those, and of the cards that the contract does not use.
    points: Numbers
    gift: Numbers  # These say what the discard does for the other players.
    openings: Numbers  # These say what the melds on the table do for the other players.


# These are the groups in which the choices of one decision can differ.
FACTORS = "progress", "points", "gift", "openings"
_GIFT_NUMBERS = 8


class WeighedHand:
    """A weighed hand gives the `Features` of each choice, for a view's cards plus any `extra`."""

    def __init__(self, view: View, reading: Reading, extra: Sequence[Card] = ()) -> None:
        self._view, self._reading, self._cards = view, reading, (*view.hand, *extra)
        self._stack, self._wilds = reading.stack(self._cards)
        self._table = openings(view.position.melds, reading.rules, reading.packs)
        self._openings = self._opened()
        self._points = reading.rules.worth(self._cards)
        self.stage = stage_of(view)
        building = self.stage in ("building", "all at once")
        self._prospects = Prospects(self._stack, self._wilds, reading) if building else None

    def features(self, table: Numbers, occasion: Occasion, without: Card | None = None) -> Features:
        """Describe the situation after the occasion `occasion`, with the card `without` gone.

        `table` is the result of `table_numbers` for this decision.
        """
        reading, rules = self._reading, self._reading.rules
        prospect, laid = self.weigh(without)
        held = len(self._cards) - (without is not None)
        progress = (
            occasion == "drawing",
            occasion == "buying",
            occasion == "passing",
            min(held, 30) / 10,
            min(self._wilds - (without is not None and rules.is_wild(without)), 4) / 2,
            *self._to_go_out(laid),
            *self._to_go_down(prospect),
            *self._beginnings(without),
        )
        dead, scale = self._values(laid.left), 10 * reading.unit
        counted = (
            (self._points - (rules.value(without) if without else 0)) / scale,
            sum(dead) / scale,
            min(max(dead, default=0) / reading.unit, 3) / 2,
            sum(self._values(prospect.left)) / scale if prospect else 0.0,
        )
        gift = (
            self._gift(without) if without and occasion == "discarded" else (0.0,) * _GIFT_NUMBERS
        )
        return Features(self.stage, table, progress, counted, gift, self._openings)

    def weigh(self, without: Card | None) -> tuple[Prospect | None, Cover]:
        """Return the prospect of the contract and the cover of the hand, without that card.

        The prospect is None if there is no contract to make. If there is one, the cover is only of
        the cards that its best plan does not use.
        """
        reading, bit = self._reading, BIT[without] if without else 0
        melds = reading.rules.further_melds and self.stage != "all at once"
        if self._prospects:
            prospect = self._prospects.without(bit)
            table = (
                prospect.grows.together_with(self._table)
                if self.stage == "building"
                else prospect.grows
            )
            return prospect, cover(prospect.left, prospect.wilds, table, reading.lines, melds)
        wilds = self._wilds - bool(bit & reading.lines.wilds)
        return None, cover(minus(self._stack, bit), wilds, self._table, reading.lines, melds)

    def _values(self, stack: int) -> list[int]:
        """Return the points of each card in the stack."""
        value = self._reading.rules.value
        return [value(CARD[bit]) for layer in layers(stack) for bit in each_bit(layer)]

    def _to_go_out(self, laid: Cover) -> Numbers:
        """Return the numbers that say how near the hand is to going out.

        In order, they give the cards that can't be laid (as a count, and as a flag for each of 0 to
        4), the lonely ones among them, the unused wilds, and whether a card is spare. Then come the
        chances of drawing a card that lets one, two or three more be laid, one that begins a meld,
        and one that goes out.
        """
        reading, left = self._reading, laid.left.bit_count()
        ones, twos, threes = map(reading.outs, laid.outs)
        if reading.wilds_out:
            # A wild can stand for any card, so it counts as an out of the best kind that there is.
            best = 3 if laid.outs[2] else 2 if laid.outs[1] else 1
            ones, twos, threes = (
                n + reading.wilds_out * (at == best) for at, n in enumerate((ones, twos, threes), 1)
            )
        # A meld of three that takes the last cards leaves none to discard.
        lays_all = laid.has_spare or reading.rules.final_discard == "optional"
        # These are the outs that would go out, for a hand with 0, 1, 2, 3 or more cards left.
        winning = (reading.pool, ones + twos + threes, twos + threes * lays_all, threes, 0.0)
        return (
            min(left, 16) / 5,
            *(left == n for n in range(5)),
            min(laid.lonely, 12) / 4,
            min(laid.wilds, 3),
            laid.has_spare,
            *(min(4 * outs / reading.pool, 2.0) for outs in (ones, twos, threes)),
            min(2 * reading.outs(laid.pairing) / reading.pool, 2.0),
            math.sqrt(min(winning[min(left, 4)] / reading.pool, 1.0)),
        )

    def _to_go_down(self, prospect: Prospect | None) -> Numbers:
        """Return the numbers that say how near the hand is to its contract, if it has one to make.

        In order, they give the cards missing (as a count, and as a flag for each of 0 to 2), the
        weight of all plans, the chance of drawing a card that helps, the breadth, and the best
        plan's weight. Then come the chances of drawing a card that helps and that nobody else
        wants, and one that could be laid off on the planned melds.
        """
        if not prospect:
            return ()
        reading = self._reading
        return (
            min(prospect.missing, 8) / 3,
            *(prospect.missing == n for n in range(3)),
            math.log(min(max(prospect.weight, 1e-5), 2.0)) / 3,
            min(4 * (reading.outs(prospect.wanted) + reading.wilds_out) / reading.pool, 2.0),
            math.log(max(prospect.breadth, 0.01)) / 2,
            math.log(max(prospect.best, 1e-5)) / 3,
            min(4 * reading.outs(prospect.wanted & ~reading.wanted) / reading.pool, 2.0),
            min(4 * reading.outs(prospect.grows.faces) / reading.pool, 3.0),
        )

    def _beginnings(self, without: Card | None) -> Numbers:
        """Return the numbers for the pairs and neighbours in the whole hand.

        A plan for the contract uses only some of these. In order, the numbers give the ranks held
        at least twice, the cards of one suit that are one place apart and two places apart, and the
        chances of drawing a card that completes a set and one that completes a run.
        """
        if self.stage == "basic":
            return ()
        reading, stack = self._reading, minus(self._stack, BIT[without] if without else 0)
        line, (_, twice, thrice, _) = reading.lines.of(stack & FACES), by_rank(stack)
        completing = fold(reading.lines.completing(line)) & ~stack
        return (
            min(twice.bit_count() / len(SUITS), 9) / 3,
            *(min((line & line >> apart).bit_count(), 12) / 4 for apart in (1, 2)),
            min(2 * reading.outs(twice & ~thrice) / reading.pool, 2.0),
            min(4 * reading.outs(completing) / reading.pool, 2.0),
        )

    def _gift(self, card: Card) -> Numbers:
        """Return the numbers that say what discarding this card would do for the others.

        In order, they give whether it fits the table, how much laying it off would help the next
        player, the sets and runs that it may make for that player and for a buyer, whether anyone
        wants it, and whether it could be swapped for a wild. For a wild, all of them are 1.
        """
        reading, view = self._reading, self._view
        if reading.rules.is_wild(card):
            return (1.0,) * _GIFT_NUMBERS
        fits, after = bool(BIT[card] & self._table.faces), view.others[0]
        lays = fits and (view.is_down(after) or not view.contract)
        bought = reading.helps(reading.buyer, card) if reading.buyer else (0.0, 0.0)
        return (
            fits,
            lays / math.sqrt(view.held(after)),
            *(min(melds, 1.5) for melds in (*reading.helps(after, card), *bought)),
            bool(BIT[card] & reading.wanted),
            bool(BIT[card] & self._table.swaps),
        )

    def _opened(self) -> Numbers:
        """Return the numbers that say what the melds on the table offer to the others.

        In order, they give the outs that fit any meld, those that fit the end of a run, the unseen
        cards that fit only because of what this choice lays, whether another player is known to
        hold such a card, and the outs that could be swapped for a wild.
        """
        reading, faces = self._reading, self._table.faces
        new = faces & ~reading.table.faces
        return (
            min(4 * reading.outs(faces) / reading.pool, 3.0),
            min(4 * reading.outs(fold(self._table.downs | self._table.ups)) / reading.pool, 3.0),
            min(8 * reading.unseen(new) / reading.pool, 3.0),
            bool(new & reading.known),
            min(15 * reading.outs(self._table.swaps) / reading.pool, 3.0),
        )


def stage_of(view: View) -> HandStage:
    if not view.contract:
        return "basic"
    return "down" if view.is_down(view.seat) else "all at once" if view.all_at_once else "building"


def table_numbers(reading: Reading) -> Numbers:
    """Return the numbers that describe the table and the rules, whatever the seat chooses."""
    view, rules = reading.view, reading.rules
    others, seats = view.others, len(view.others) + 1
    held = {seat: view.held(seat) for seat in others}
    down = [seat for seat in others if view.is_down(seat)]
    just_down = [seat for seat in down if view.just_went_down(seat)]
    laying = down if view.contract else others  # These seats may lay cards off.
    # These seats have a turn, or the rest of one, before this seat's next.
    sooner = others[others.index(view.turn) :] if view.turn in others else others
    known = [len(view.position.cards(seat)) for seat in others]
    return (
        # These give the table's size, the rounds played, the rounds left in the stock, how near the
        # hand is to being blocked, and the share of the others who play sooner.
        1 / len(others),
        math.sqrt(min(view.turns / seats, 40) / 10),
        min(view.stock_size / seats, 20) / 10,
        1 - min(rules.stalemate_rounds - view.idle_turns / seats, 15) / 15,
        len(sooner) / len(others),
        # These say how many of the others are down, and how near they are to going out.
        len(down) / len(others),
        *(min(sum(held[seat] == n for seat in laying), 2) for n in (1, 2, 3)),
        min(sum(1 / held[seat] for seat in laying), 2),
        min([15, *(held[seat] for seat in laying)]) / 10,
        min(sum(seat in sooner for seat in down), 2),
        min(len(just_down), 2),
        # These describe the next player.
        others[0] in down,
        1 / held[others[0]],
        # These give the sizes of the others' hands, and how many of their cards are known.
        min(sum(held.values()) / len(others), 25) / 10,
        min(max((held[seat] for seat in others if seat not in down), default=0), 25) / 10,
        min(sum(known) / len(others), 9) / 3,
        min(max(known), 9) / 3,
        # These give the chance of a wild, and describe the deck, the contract and the rules.
        min(15 * reading.wilds_out / reading.pool, 3),
        reading.packs > 1,
        min(sum(size for _, size in view.contract), 18) / 10,
        min(sum(kind == "run" for kind, _ in view.contract), 4) / 2,
        rules.final_discard == "required",
        rules.further_melds,
        rules.terms.lays_on_at_once,
        min(view.buys_left, 3) / 3,
        min(rules.may_i_penalty_cards, 2) if view.buys_left else 0,
        # This grows as a seat that has just gone down holds fewer cards.
        max((2 / math.sqrt(held[seat] + 1) for seat in just_down), default=0.0),
    )
