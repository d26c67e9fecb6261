"""A rough estimate of how much of a hand could be laid, and which cards would let more be laid.

It takes the runs and sets out of the hand, lays off what fits the table, and fills gaps with wilds.
The cards that are *left* stand between the seat and going out. A card is *spare* if it can be laid
but the melds would hold without it, such as the fourth card of a set. An *out* is a card that would
let more be laid. Cards are held as bits, in the masks, lines and stacks that `stacks.py` explains.

The method is greedy and ignores the limits on wilds, so that it takes microseconds. It only weighs
hands: the moves themselves come from an exact search.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.stacks import (
    EVERY_COPY,
    FIRST_COPIES,
    beside,
    by_rank,
    minus,
    plus,
)
from p2p_rummy.rules.cards import KING, PACK
from p2p_rummy.rules.melds import Meld, open_faces, wild_for
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, RunLines, fold, lines_of


class LayOffs(NamedTuple):
    """The natural cards that some melds would take."""

    sets: int = 0  # A mask of those that fit a set.
    below_runs: int = 0  # A line of those that fit the low end of a run.
    above_runs: int = 0  # A line of those that fit the high end.
    swaps: int = 0  # A mask of those that could be swapped for a wild.

    @property
    def faces(self) -> int:
        """The mask of every card that fits in any of these ways."""
        return self.sets | fold(self.below_runs | self.above_runs) | self.swaps

    def together_with(self, other: "LayOffs") -> "LayOffs":
        """Return what either group of melds would take."""
        return LayOffs(*map(int.__or__, self, other))


def lay_offs_on(melds: Iterable[Meld], rules: Rules, packs: int) -> LayOffs:
    sets = below_runs = above_runs = swaps = 0
    for meld in melds:
        own = _of_meld(meld, rules, packs)
        sets, below_runs, above_runs, swaps = (
            sets | own[0],
            below_runs | own[1],
            above_runs | own[2],
            swaps | own[3],
        )
    return LayOffs(sets, below_runs, above_runs, swaps)


@lru_cache(maxsize=256)
def _of_meld(meld: Meld, rules: Rules, packs: int) -> LayOffs:
    wild = any(laid.wild for laid in meld.cards)
    swaps = sum(BIT[card] for card in PACK if wild and wild_for(meld, card, rules) is not None)
    faces = sum({BIT[face] for face in open_faces(meld, rules, packs)})
    if meld.kind == "set":
        return LayOffs(sets=faces, swaps=swaps)
    line, low, high = lines_of(rules).of(faces), meld.cards[0].face, meld.cards[-1].face
    # The place below an ace is that of the king, in a run that turns the corner.
    down = BIT[low] >> 1 if low.rank > 1 else BIT[low] << KING - 1
    up = BIT[high] << 1
    return LayOffs(0, line & down, line & up, swaps)


class RoughMelding(NamedTuple):
    """What remains of a hand once it has laid all that it can, and what would help it."""

    left: int  # A stack of the natural cards that can't be laid.
    wilds: int  # How many wilds are unused, for want of a gap to fill.
    lonely: int  # How many of the cards left share no rank, and no possible run, with another.
    has_spare: bool  # Some card could be either laid or kept as the discard.
    # Masks of the cards that would let one, two and three more cards be laid, themselves included.
    outs: tuple[int, int, int]
    pairing: int  # A mask of the cards that would begin a set or a run with a card left.
    wilds_stand_for: int  # A mask.


def meld_roughly(
    hand: int, wilds: int, table: LayOffs, lines: RunLines, may_meld: bool, set_copies: int
) -> RoughMelding:
    """Estimate what would remain if the stack `hand` and that many wilds laid all they could.

    Unless `may_meld` is true, cards can only be laid off. `set_copies` selects the cards of a stack
    that one set can use: only `FIRST_COPIES` if its suits must differ.
    """
    # A card that can be swapped for a wild on the table counts as that wild.
    if swapped := hand & table.swaps:
        hand, wilds = minus(hand, swapped), wilds + swapped.bit_count()
    wilds_stand_for = 0
    # Lay what can be laid. Then let one wild stand for a card that would lay more, and start again,
    # until the wilds or the gaps run out.
    while True:
        left, spare, ends = _laid(hand, table, lines, may_meld, set_copies)
        line = lines.of(left & FIRST_COPIES)
        once, twice, _, _ = by_rank(left & set_copies)
        # One of `twos` lets two cards be laid, by joining a card left to a run on the table. One of
        # `threes` lets three be laid, by making a meld with two cards left.
        twos = fold(ends.above_runs & line >> 1 | ends.below_runs & line << 1)
        completes_a_set = twice & ~left if set_copies == FIRST_COPIES else twice
        threes = completes_a_set | fold(lines.completing(line)) if may_meld else 0
        if not wilds or not (gaps := threes or twos):
            break
        gap = 1 << gaps.bit_length() - 1
        hand, wilds, wilds_stand_for = plus(hand, gap), wilds - 1, wilds_stand_for | gap
    # Two wilds make a meld with any card.
    while may_meld and left and wilds > 1:
        left, wilds = minus(left, 1 << (left & FIRST_COPIES).bit_length() - 1), wilds - 2
    if may_meld and spare:
        # A new card could also make a meld with one card left and one that is spare.
        with_a_spare = lines.completing(line | lines.of(spare)) & beside(line, 2)
        twos |= fold(with_a_spare) | once & by_rank(spare)[0]
    pairing = once | fold(beside(line, 2) & lines.places) if may_meld else 0
    if wilds:
        # An unused wild would complete any pair, or bridge one place at the end of a run.
        twos |= pairing
        ends = ends._replace(
            above_runs=ends.above_runs | ends.above_runs << 1,
            below_runs=ends.below_runs | ends.below_runs >> 1,
        )
    paired = twice | fold(beside(line, 2) & line) if may_meld else 0
    lonely = (left & ~(paired * EVERY_COPY)).bit_count()
    twos &= ~threes
    ones = (ends.faces | table.swaps | wilds_stand_for) & ~twos & ~threes
    return RoughMelding(
        left, wilds, lonely, bool(spare or wilds), (ones, twos, threes), pairing, wilds_stand_for
    )


def _laid(
    hand: int, table: LayOffs, lines: RunLines, may_meld: bool, set_copies: int
) -> tuple[int, int, LayOffs]:
    """Take the melds and the lay-offs out of a hand, using no wilds.

    Return the stack of the cards left, the mask of the spare cards, and what the table would take
    with the new melds on it. Runs are taken first. If some card could be in either a run or a set,
    sets are tried first too, and the way that leaves fewer cards wins.
    """
    if not may_meld:
        return _laid_off(hand, 0, table, lines, set_copies)
    runs_first = _laid_off(*_sets(*_runs(hand, 0, table, lines), set_copies), lines, set_copies)
    if not runs_first[0] or not by_rank(hand)[2] & fold(lines.runs(hand & FIRST_COPIES)):
        return runs_first
    sets_first = _laid_off(*_runs(*_sets(hand, 0, table, set_copies), lines), lines, set_copies)
    return min(runs_first, sets_first, key=lambda way: way[0].bit_count())


def _runs(hand: int, spare: int, table: LayOffs, lines: RunLines) -> tuple[int, int, LayOffs]:
    """Take every run out of the hand. Return the hand, spare cards and table that result."""
    while line := lines.runs(hand & FIRST_COPIES):
        lows, highs, reach = line & ~(line << 1), line & ~(line >> 1), lines.shortest
        # `long` marks each place that starts a stretch of one card more than the shortest run. A
        # run that long can spare either of its ends.
        long = line & line >> 1 & line >> 2 & line >> 3 & line >> reach
        spare |= fold(lows & long | highs & long << reach)
        below_runs, above_runs = (
            table.below_runs | lows >> 1 & lines.places,
            table.above_runs | highs << 1 & lines.places,
        )
        hand, table = (
            minus(hand, fold(line)),
            LayOffs(table.sets, below_runs, above_runs, table.swaps),
        )
    return hand, spare, table


def _sets(hand: int, spare: int, table: LayOffs, set_copies: int) -> tuple[int, int, LayOffs]:
    """Take out each rank held three times or more. Return the new hand, spare cards and table."""
    _, _, three, four = by_rank(hand & set_copies)
    if not three:
        return hand, spare, table
    fitting = three & ~hand if set_copies == FIRST_COPIES else three
    table = LayOffs(table.sets | fitting, table.below_runs, table.above_runs, table.swaps)
    return _without_sets(hand, three, set_copies), spare | hand & four, table


def _without_sets(hand: int, cards: int, set_copies: int) -> int:
    """Return the hand without as many copies of the cards in the mask as a set can take."""
    return minus(hand, cards) if set_copies == FIRST_COPIES else hand & ~(cards * EVERY_COPY)


def _laid_off(
    hand: int, spare: int, table: LayOffs, lines: RunLines, set_copies: int
) -> tuple[int, int, LayOffs]:
    """Lay off all that fits the table. Return the hand, spare cards and table that result."""
    sets, below_runs, above_runs, swaps = table
    while fitting := lines.of(hand & FIRST_COPIES) & (below_runs | above_runs):
        # A card laid on the end of a run is spare, and the one that it rests on no longer is.
        hand, spare = minus(hand, fold(fitting)), spare & ~fold(beside(fitting)) | fold(fitting)
        below_runs = below_runs & ~fitting | (below_runs & fitting) >> 1 & lines.places
        above_runs = above_runs & ~fitting | (above_runs & fitting) << 1 & lines.places
    return (
        _without_sets(hand, sets, set_copies),
        spare | hand & sets,
        LayOffs(sets, below_runs, above_runs, swaps),
    )
