"""A rough estimate of how much of a hand could be laid, and which cards would let more be laid.

To *cover* a hand is to take out its runs and sets, lay off what fits the table, and fill gaps with
its wilds. The cards that are *left* stand between the seat and going out. A card is *spare* if it
can be laid but the melds would hold without it, such as the fourth card of a set. Hands are stacks
here, and `stacks.py` explains those, with masks and lines.

The method is greedy and ignores the limits on wilds, so that it takes microseconds. It only weighs
hands: the moves themselves come from an exact search.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from p2p_rummy.bots.judgement.laying.stacks import EACH_LAYER, FACES, beside, by_rank, minus, plus
from p2p_rummy.rules.cards import KING, PACK
from p2p_rummy.rules.melds import Meld, open_faces, wild_for
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.bits import BIT, RunLines, fold, lines_of


class Openings(NamedTuple):
    """A table's openings are the natural cards that its melds would take."""

    sets: int = 0  # The cards of this mask fit a set.
    downs: int = 0  # The places of this line are open, just below a run.
    ups: int = 0  # The places of this line are open, just above a run.
    swaps: int = 0  # The cards of this mask could be swapped for a wild.

    @property
    def faces(self) -> int:
        """The mask `faces` has every card that fits in any of these ways."""
        return self.sets | fold(self.downs | self.ups) | self.swaps

    def together_with(self, other: "Openings") -> "Openings":
        """Return the openings of both groups of melds together."""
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
    # The place below an ace is that of the king, in a run that turns the corner.
    down = BIT[low] >> 1 if low.rank > 1 else BIT[low] << KING - 1
    up = BIT[high] << 1
    return Openings(0, line & down, line & up, swaps)


class Cover(NamedTuple):
    """A cover says what remains of a hand once it has laid all it can, and what would help it."""

    left: int  # The natural cards of this stack can't be laid.
    wilds: int  # This many wilds are unused, because they have no gap to fill.
    lonely: int  # This many of the cards left share no rank, and no possible run, with another.
    has_spare: bool  # Some card could be either laid or kept as the discard.
    # These are the masks of the cards that would let one, two and three more cards be laid. The
    # card itself counts as one of them.
    outs: tuple[int, int, int]
    pairing: int  # The cards of this mask would begin a set or a run with a card left.
    filled: int  # The hand's wilds stand for the cards of this mask.


def cover(
    hand: int, wilds: int, table: Openings, lines: RunLines, melds: bool, in_sets: int
) -> Cover:
    """Estimate what would remain if the stack `hand` and that many wilds laid all they could.

    If `melds` is false, no new meld may be made, so cards can only be laid off. `in_sets` selects
    the layers of a stack that one set can use.
    """
    # A card that can be swapped for a wild on the table counts as that wild.
    if swapped := hand & table.swaps:
        hand, wilds = minus(hand, swapped), wilds + swapped.bit_count()
    filled = 0
    # Lay what can be laid. Then let one wild stand for a card that would lay more, and start again,
    # until the wilds or the gaps run out.
    while True:
        left, spare, ends = _laid(hand, table, lines, melds, in_sets)
        line = lines.of(left & FACES)
        once, twice, _, _ = by_rank(left & in_sets)
        # One of `twos` joins a run to a card left. One of `threes` makes a meld with two of them.
        twos = fold(ends.ups & line >> 1 | ends.downs & line << 1)
        completes_a_set = twice & ~left if in_sets == FACES else twice
        threes = completes_a_set | fold(lines.completing(line)) if melds else 0
        if not wilds or not (gaps := threes or twos):
            break
        gap = 1 << gaps.bit_length() - 1
        hand, wilds, filled = plus(hand, gap), wilds - 1, filled | gap
    # Two wilds make a meld with any card.
    while melds and left and wilds > 1:
        left, wilds = minus(left, 1 << (left & FACES).bit_length() - 1), wilds - 2
    if melds and spare:
        # A new card could also make a meld with one card left and one that is spare.
        lent = lines.completing(line | lines.of(spare)) & beside(line, 2)
        twos |= fold(lent) | once & by_rank(spare)[0]
    pairing = once | fold(beside(line, 2) & lines.places) if melds else 0
    if wilds:
        # An unused wild would complete any pair, or bridge one place at the end of a run.
        twos |= pairing
        ends = ends._replace(ups=ends.ups | ends.ups << 1, downs=ends.downs | ends.downs >> 1)
    paired = twice | fold(beside(line, 2) & line) if melds else 0
    lonely = (left & ~(paired * EACH_LAYER)).bit_count()
    twos &= ~threes
    ones = (ends.faces | table.swaps | filled) & ~twos & ~threes
    return Cover(left, wilds, lonely, bool(spare or wilds), (ones, twos, threes), pairing, filled)


def _laid(
    hand: int, table: Openings, lines: RunLines, melds: bool, in_sets: int
) -> tuple[int, int, Openings]:
    """Take the melds and the lay-offs out of a hand, using no wilds.

    Return the stack of the cards left, the mask of the spare cards, and the openings of the table
    with the new melds on it. Runs are taken first. If some card could be in either a run or a set,
    sets are tried first too, and the way that leaves fewer cards wins.
    """
    if not melds:
        return _laid_off(hand, 0, table, lines, in_sets)
    runs_first = _laid_off(*_sets(*_runs(hand, 0, table, lines), in_sets), lines, in_sets)
    if not runs_first[0] or not by_rank(hand)[2] & fold(lines.runs(hand & FACES)):
        return runs_first
    sets_first = _laid_off(*_runs(*_sets(hand, 0, table, in_sets), lines), lines, in_sets)
    return min(runs_first, sets_first, key=lambda way: way[0].bit_count())


def _runs(hand: int, spare: int, table: Openings, lines: RunLines) -> tuple[int, int, Openings]:
    """Take every run out of the hand. Return the hand, spare cards and openings that result."""
    while line := lines.runs(hand & FACES):
        lows, highs, reach = line & ~(line << 1), line & ~(line >> 1), lines.shortest
        # `long` marks each place that starts a stretch of one card more than the shortest run. A
        # run that long can spare either of its ends.
        long = line & line >> 1 & line >> 2 & line >> 3 & line >> reach
        spare |= fold(lows & long | highs & long << reach)
        downs, ups = table.downs | lows >> 1 & lines.places, table.ups | highs << 1 & lines.places
        hand, table = minus(hand, fold(line)), Openings(table.sets, downs, ups, table.swaps)
    return hand, spare, table


def _sets(hand: int, spare: int, table: Openings, in_sets: int) -> tuple[int, int, Openings]:
    """Take out each rank held three times or more. Return the new hand, spares and openings."""
    _, _, three, four = by_rank(hand & in_sets)
    if not three:
        return hand, spare, table
    fitting = three & ~hand if in_sets == FACES else three
    table = Openings(table.sets | fitting, table.downs, table.ups, table.swaps)
    return _without_sets(hand, three, in_sets), spare | hand & four, table


def _without_sets(hand: int, cards: int, in_sets: int) -> int:
    """Return the hand without as many copies of the cards in the mask as a set can take."""
    return minus(hand, cards) if in_sets == FACES else hand & ~(cards * EACH_LAYER)


def _laid_off(
    hand: int, spare: int, table: Openings, lines: RunLines, in_sets: int
) -> tuple[int, int, Openings]:
    """Lay off all that fits the table. Return the hand, spare cards and openings that result."""
    sets, downs, ups, swaps = table
    while fitting := lines.of(hand & FACES) & (downs | ups):
        # A card laid on the end of a run is spare, and the one that it rests on no longer is.
        hand, spare = minus(hand, fold(fitting)), spare & ~fold(beside(fitting)) | fold(fitting)
        downs = downs & ~fitting | (downs & fitting) >> 1 & lines.places
        ups = ups & ~fitting | (ups & fitting) << 1 & lines.places
    return (
        _without_sets(hand, sets, in_sets),
        spare | hand & sets,
        Openings(sets, downs, ups, swaps),
    )
