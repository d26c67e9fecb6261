"""The inputs that describe the table and the rules, whatever the seat chooses."""

import math
from typing import NamedTuple

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.laying.guesses import Guesses


class TableState(NamedTuple):
    """The caps and divisors only bring each input to a size of about 0 to 1.

    A *threat* is another seat that may lay cards off, and so may go out soon. A seat's *nearness*
    to going out is 1 divided by the cards that it holds.
    """

    fewness_of_rivals: float  # 1 at a table of two, and less at larger ones.
    rounds_played: float
    rounds_in_stock: float
    nearly_blocked: float  # By rounds in which no card is laid.
    share_to_play_first: float  # Of the other seats, those that play before this one's next turn.
    share_down: float
    threats_with_one_card: float
    threats_with_two_cards: float
    threats_with_three_cards: float
    threats_nearness: float
    threats_fewest_cards: float
    down_to_play_first: float
    just_down: float  # How many other seats went down in their last turn.
    next_is_down: float
    next_nearness: float
    mean_cards: float  # In the other hands.
    most_cards_not_down: float
    mean_known: float  # Cards that another seat was seen to take, and still holds.
    most_known: float
    wild_outs: float  # The chance that a card still to come is wild.
    several_packs: float
    contract_size: float
    contract_runs: float
    must_discard_last: float
    further_melds: float  # Melds beyond the contract are allowed.
    lays_on_at_once: float  # A seat may lay more in the turn in which it goes down.
    buys_left: float
    penalty_cards: float
    just_down_nearness: float
    winner_collects: float
    one_turn_doubles: float
    top_must_be_played: float  # The top discard may be taken only to be laid at once.
    top_is_free_once_down: float


def table_of(guesses: Guesses) -> TableState:
    view, rules = guesses.view, guesses.rules
    others, seats = view.others, len(view.others) + 1
    held = {seat: view.held(seat) for seat in others}
    down = [seat for seat in others if view.is_down(seat)]
    just_down = [seat for seat in down if view.just_went_down(seat)]
    threats = [held[seat] for seat in others if tactics.may_lay_off(view, seat)]
    play_first = others[others.index(view.turn) :] if view.turn in others else others
    known = [len(view.position.cards(seat)) for seat in others]
    not_down = [held[seat] for seat in others if seat not in down]
    return TableState(
        fewness_of_rivals=1 / len(others),
        rounds_played=math.sqrt(min(view.turns / seats, 40) / 10),
        rounds_in_stock=min(view.stock_size / seats, 20) / 10,
        nearly_blocked=1 - min(rules.stalemate_rounds - view.idle_turns / seats, 15) / 15,
        share_to_play_first=len(play_first) / len(others),
        share_down=len(down) / len(others),
        threats_with_one_card=min(threats.count(1), 2),
        threats_with_two_cards=min(threats.count(2), 2),
        threats_with_three_cards=min(threats.count(3), 2),
        threats_nearness=min(sum(1 / cards for cards in threats), 2),
        threats_fewest_cards=min([15, *threats]) / 10,
        down_to_play_first=min(sum(seat in play_first for seat in down), 2),
        just_down=min(len(just_down), 2),
        next_is_down=others[0] in down,
        next_nearness=1 / held[others[0]],
        mean_cards=min(sum(held.values()) / len(others), 25) / 10,
        most_cards_not_down=min(max(not_down, default=0), 25) / 10,
        mean_known=min(sum(known) / len(others), 9) / 3,
        most_known=min(max(known), 9) / 3,
        wild_outs=min(15 * guesses.wilds_out / guesses.cards_to_come, 3),
        several_packs=guesses.packs > 1,
        contract_size=min(sum(size for _, size in view.contract), 18) / 10,
        contract_runs=min(sum(kind == "run" for kind, _ in view.contract), 4) / 2,
        must_discard_last=rules.final_discard == "required",
        further_melds=rules.further_melds,
        lays_on_at_once=rules.terms.lays_on_at_once,
        buys_left=min(view.buys_left, 3) / 3,
        penalty_cards=min(rules.may_i_penalty_cards, 2) if view.buys_left else 0,
        just_down_nearness=max((2 / math.sqrt(held[seat] + 1) for seat in just_down), default=0.0),
        winner_collects=bool(rules.terms.opening) and not rules.terms.lowest_wins,
        one_turn_doubles=rules.all_in_one_turn_doubles,
        top_must_be_played=rules.top_discard == "must be played",
        top_is_free_once_down=rules.top_discard in ("must be played until down", "once down"),
    )
