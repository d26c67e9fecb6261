"""The inputs that say what a seat's discard and its melds do for the other players.

`guesses.py` says when a card counts as unseen, known or wanted. The caps and factors only bring
each input to a size of about 0 to 1.
"""

import math
from typing import NamedTuple

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.laying.guesses import Guesses
from p2p_rummy.bots.judgement.laying.melding import LayOffs
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.search.bits import BIT, each_bit, fold


class Gift(NamedTuple):
    """What the discard gives away. All are 0 if there is none, and all 1 for a wild."""

    fits_the_table: float = 0.0
    next_lays_it_off: float = 0.0  # Greater, the fewer cards the next player holds.
    sets_for_next: float = 0.0  # How many sets the next player is expected to make with it.
    runs_for_next: float = 0.0
    sets_for_buyer: float = 0.0  # The same for whoever is likeliest to ask "May I?".
    runs_for_buyer: float = 0.0
    is_wanted: float = 0.0
    frees_a_wild: float = 0.0
    is_wild: float = 0.0


def gift(card: Card, table: LayOffs, guesses: Guesses) -> Gift:
    if guesses.rules.is_wild(card):
        return Gift(*[1.0] * len(Gift._fields))
    view = guesses.view
    fits, after = bool(BIT[card] & table.faces), view.others[0]
    sets, runs = guesses.melds_with(after, card)
    bought_sets, bought_runs = (
        guesses.melds_with(guesses.buyer, card) if guesses.buyer else (0.0, 0.0)
    )
    return Gift(
        fits_the_table=fits,
        next_lays_it_off=(fits and tactics.may_lay_off(view, after)) / math.sqrt(view.held(after)),
        sets_for_next=min(sets, 1.5),
        runs_for_next=min(runs, 1.5),
        sets_for_buyer=min(bought_sets, 1.5),
        runs_for_buyer=min(bought_runs, 1.5),
        is_wanted=bool(BIT[card] & guesses.wanted),
        frees_a_wild=bool(BIT[card] & table.swaps),
    )


class Exposure(NamedTuple):
    """What the melds on the table would take. A *new* card fits only what this choice lays."""

    outs_that_fit: float  # The chance that a card still to come can be laid off.
    outs_that_fit_a_run: float
    new_unseen: float  # The chance that such a card is a new one.
    new_is_known: float  # Another player is known to hold a new card.
    outs_that_free_a_wild: float
    new_held_by_next: float  # The next player is expected to hold so many new cards.


def exposure(table: LayOffs, guesses: Guesses) -> Exposure:
    new, cards_to_come = table.faces & ~guesses.table.faces, guesses.cards_to_come
    return Exposure(
        outs_that_fit=min(4 * guesses.outs(table.faces) / cards_to_come, 3.0),
        outs_that_fit_a_run=min(
            4 * guesses.outs(fold(table.below_runs | table.above_runs)) / cards_to_come, 3.0
        ),
        new_unseen=min(8 * guesses.unseen(new) / cards_to_come, 3.0),
        new_is_known=bool(new & guesses.known),
        outs_that_free_a_wild=min(15 * guesses.outs(table.swaps) / cards_to_come, 3.0),
        new_held_by_next=min(sum(map(guesses.holds(guesses.view.others[0]), each_bit(new))), 2.0),
    )
