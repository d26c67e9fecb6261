"""Roughly how much of a hand could be laid, and which cards would let more of it be.

It is greedy and ignores the limits on wilds, so that it takes microseconds. It only weighs hands:
the moves themselves come from an exact search.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from p2p_rummy.bots.judgement.stacks import EACH_LAYER, FACES, beside, by_rank, minus, plus
from p2p_rummy.rules.cards import KING, PACK
from p2p_rummy.rules.melds import Meld, open_faces, wild_for
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, RunLines, fold, lines_of


class Openings(NamedTuple):
    """What the melds on a table would take."""

    sets: int = 0
    downs: int = 0  # the line of places just below a run
    ups: int = 0
    swaps: int = 0

    @property
    def faces(self) -> int:
        return self.sets | fold(self.downs | self.ups) | self.swaps

    def beside(self, other: "Openings") -> "Openings":
        return Openings(*map(int.__or__, self, other))


def openings(melds: Iterable[Meld], rules: Rules, packs: int) -> Openings:
    sets = downs = ups = swaps = 0
    for meld in melds:
        own = _of_meld(meld, rules, packs)
        sets, downs, ups, swaps = sets | own[0], downs | own[1], ups | own[2], swaps | own[3]
    return Openings(sets, downs, ups, swaps)


@lru_cache(maxsize=256)
def _of_meld(meld: Meld, rules: Rules, packs: int) -> Openings:
    wild = any(laid.wild for laid in meld.cards)
    swaps = sum(BIT[card] for card in PACK if wild and wild_for(meld, card, rules) is not None)
    faces = sum({BIT[face] for face in open_faces(meld, rules, packs)})
    if meld.kind == "set":
        return Openings(sets=faces, swaps=swaps)
    line, low, high = lines_of(rules).of(faces), meld.cards[0].face, meld.cards[-1].face
    down = BIT[low] >> 1 if low.rank > 1 else BIT[low] << KING - 1
    up = BIT[high] << 1
    return Openings(0, line & down, line & up, swaps)


class Cover(NamedTuple):
    left: int  # the stack of natural cards that can't be laid
    wilds: int  # that have no gap to fill
    lonely: int  # of the cards left, how many go with no other
    has_spare: bool  # a card that could be laid, or else discarded
    outs: tuple[int, int, int]  # the masks of cards that would let 1, 2 and 3 more be laid
    pairing: int  # and of those that would go with a card left


def cover(hand: int, wilds: int, table: Openings, lines: RunLines, melds: bool) -> Cover:
    """Without `melds`, cards can only be laid off."""
    if swapped := hand & table.swaps:
        hand, wilds = minus(hand, swapped), wilds + swapped.bit_count()
    stood_for = table.swaps
    while True:
        left, spare, ends = _laid(hand, table, lines, melds)
        line = lines.of(left & FACES)
        once, twice, _, _ = by_rank(left)
        twos = fold(ends.ups & line >> 1 | ends.downs & line << 1)
        threes = twice | fold(lines.completing(line)) if melds else 0
        if not wilds or not (gaps := threes or twos):
            break
        gap = 1 << gaps.bit_length() - 1
        hand, wilds, stood_for = plus(hand, gap), wilds - 1, stood_for | gap
    while melds and left and wilds > 1:
        left, wilds = minus(left, 1 << (left & FACES).bit_length() - 1), wilds - 2
    if melds and spare:
        lent = lines.completing(line | lines.of(spare)) & beside(line, 2)
        twos |= fold(lent) | once & by_rank(spare)[0]
    pairing = once | fold(beside(line, 2) & lines.places) if melds else 0
    if wilds:
        twos |= pairing
        ends = ends._replace(ups=ends.ups | ends.ups << 1, downs=ends.downs | ends.downs >> 1)
    paired = twice | fold(beside(line, 2) & line) if melds else 0
    lonely = (left & ~(paired * EACH_LAYER)).bit_count()
    twos &= ~threes
    ones = (ends.faces | stood_for) & ~twos & ~threes
    return Cover(left, wilds, lonely, bool(spare or wilds), (ones, twos, threes), pairing)


def _laid(hand: int, table: Openings, lines: RunLines, melds: bool) -> tuple[int, int, Openings]:
    """The cards left, those that could be spared, and what the melds would take then."""
    if not melds:
        return _laid_off(hand, 0, table, lines)
    runs_first = _laid_off(*_sets(*_runs(hand, 0, table, lines)), lines)
    if not runs_first[0] or not by_rank(hand)[2] & fold(lines.runs(hand & FACES)):
        return runs_first
    sets_first = _laid_off(*_runs(*_sets(hand, 0, table), lines), lines)
    return min(runs_first, sets_first, key=lambda way: way[0].bit_count())


def _runs(hand: int, spare: int, table: Openings, lines: RunLines) -> tuple[int, int, Openings]:
    while line := lines.runs(hand & FACES):
        lows, highs, reach = line & ~(line << 1), line & ~(line >> 1), lines.shortest
        long = line & line >> 1 & line >> 2 & line >> 3 & line >> reach
        spare |= fold(lows & long | highs & long << reach)
        downs, ups = table.downs | lows >> 1 & lines.places, table.ups | highs << 1 & lines.places
        hand, table = minus(hand, fold(line)), Openings(table.sets, downs, ups, table.swaps)
    return hand, spare, table


def _sets(hand: int, spare: int, table: Openings) -> tuple[int, int, Openings]:
    _, _, three, four = by_rank(hand)
    if not three:
        return hand, spare, table
    table = Openings(table.sets | three, table.downs, table.ups, table.swaps)
    return hand & ~(three * EACH_LAYER), spare | hand & four, table


def _laid_off(hand: int, spare: int, table: Openings, lines: RunLines) -> tuple[int, int, Openings]:
    sets, downs, ups, swaps = table
    while fitting := lines.of(hand & FACES) & (downs | ups):
        hand, spare = minus(hand, fold(fitting)), spare & ~fold(beside(fitting)) | fold(fitting)
        downs = downs & ~fitting | (downs & fitting) >> 1 & lines.places
        ups = ups & ~fitting | (ups & fitting) << 1 & lines.places
    return hand & ~(sets * EACH_LAYER), spare | hand & sets, Openings(sets, downs, ups, swaps)
