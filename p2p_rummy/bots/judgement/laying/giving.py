"""The inputs that say what a seat's discard and its melds do for the other players."""

import math
from typing import NamedTuple

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.laying.cover import Openings
from p2p_rummy.bots.judgement.laying.reading import Reading
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT, each_bit, fold


class Gift(NamedTuple):
    """These describe the discard. They are all 0 if there is none, and all 1 for a wild."""

    fits_the_table: float = 0.0
    next_lays_it_off: float = 0.0  # This is more, the fewer cards the next player holds.
    sets_for_next: float = 0.0
    runs_for_next: float = 0.0
    sets_for_buyer: float = 0.0
    runs_for_buyer: float = 0.0
    is_wanted: float = 0.0
    frees_a_wild: float = 0.0
    is_wild: float = 0.0


def gift(card: Card, table: Openings, reading: Reading) -> Gift:
    if reading.rules.is_wild(card):
        return Gift(*[1.0] * len(Gift._fields))
    view = reading.view
    fits, after = bool(BIT[card] & table.faces), view.others[0]
    sets, runs = reading.helps(after, card)
    bought_sets, bought_runs = reading.helps(reading.buyer, card) if reading.buyer else (0.0, 0.0)
    return Gift(
        fits_the_table=fits,
        next_lays_it_off=(fits and tactics.may_lay_off(view, after)) / math.sqrt(view.held(after)),
        sets_for_next=min(sets, 1.5),
        runs_for_next=min(runs, 1.5),
        sets_for_buyer=min(bought_sets, 1.5),
        runs_for_buyer=min(bought_runs, 1.5),
        is_wanted=bool(BIT[card] & reading.wanted),
        frees_a_wild=bool(BIT[card] & table.swaps),
    )


class Exposure(NamedTuple):
    """These say what the melds on the table offer. A *new* card fits only what this choice lays."""

    outs_that_fit: float
    outs_that_fit_a_run: float
    new_unseen: float
    new_is_known: float
    outs_that_free_a_wild: float
    new_held_by_next: float  # The next player is expected to hold so many new cards.


def exposure(table: Openings, reading: Reading) -> Exposure:
    new, pool = table.faces & ~reading.table.faces, reading.pool
    return Exposure(
        outs_that_fit=min(4 * reading.outs(table.faces) / pool, 3.0),
        outs_that_fit_a_run=min(4 * reading.outs(fold(table.downs | table.ups)) / pool, 3.0),
        new_unseen=min(8 * reading.unseen(new) / pool, 3.0),
        new_is_known=bool(new & reading.known),
        outs_that_free_a_wild=min(15 * reading.outs(table.swaps) / pool, 3.0),
        new_held_by_next=min(sum(map(reading.holds(reading.view.others[0]), each_bit(new))), 2.0),
    )
