"""The inputs that describe the table and the rules, whatever the seat chooses."""

import math
from typing import NamedTuple

from p2p_rummy.bots import tactics
from p2p_rummy.bots.judgement.laying.reading import Reading


class Table(NamedTuple):
    """A *layer* is another seat that may lay off. "Sooner" is before this seat's next turn."""

    smallness: float  # This is 1 at a table of two, and less at larger ones.
    rounds_played: float
    rounds_in_stock: float
    nearly_blocked: float
    share_sooner: float
    share_down: float
    layers_with_one_card: float
    layers_with_two_cards: float
    layers_with_three_cards: float
    layers_nearness: float
    layers_fewest_cards: float
    down_sooner: float
    just_down: float
    next_is_down: float
    next_nearness: float
    mean_cards: float
    most_cards_not_down: float
    mean_known: float
    most_known: float
    wild_outs: float
    several_packs: float
    contract_size: float
    contract_runs: float
    must_discard_last: float
    further_melds: float
    lays_on_at_once: float
    buys_left: float
    penalty_cards: float
    just_down_nearness: float
    winner_collects: float
    one_turn_doubles: float
    top_must_be_played: float
    top_is_free_once_down: float


def table_of(reading: Reading) -> Table:
    view, rules = reading.view, reading.rules
    others, seats = view.others, len(view.others) + 1
    held = {seat: view.held(seat) for seat in others}
    down = [seat for seat in others if view.is_down(seat)]
    just_down = [seat for seat in down if view.just_went_down(seat)]
    layers = [held[seat] for seat in others if tactics.may_lay_off(view, seat)]
    sooner = others[others.index(view.turn) :] if view.turn in others else others
    known = [len(view.position.cards(seat)) for seat in others]
    not_down = [held[seat] for seat in others if seat not in down]
    return Table(
        smallness=1 / len(others),
        rounds_played=math.sqrt(min(view.turns / seats, 40) / 10),
        rounds_in_stock=min(view.stock_size / seats, 20) / 10,
        nearly_blocked=1 - min(rules.stalemate_rounds - view.idle_turns / seats, 15) / 15,
        share_sooner=len(sooner) / len(others),
        share_down=len(down) / len(others),
        layers_with_one_card=min(layers.count(1), 2),
        layers_with_two_cards=min(layers.count(2), 2),
        layers_with_three_cards=min(layers.count(3), 2),
        layers_nearness=min(sum(1 / cards for cards in layers), 2),
        layers_fewest_cards=min([15, *layers]) / 10,
        down_sooner=min(sum(seat in sooner for seat in down), 2),
        just_down=min(len(just_down), 2),
        next_is_down=others[0] in down,
        next_nearness=1 / held[others[0]],
        mean_cards=min(sum(held.values()) / len(others), 25) / 10,
        most_cards_not_down=min(max(not_down, default=0), 25) / 10,
        mean_known=min(sum(known) / len(others), 9) / 3,
        most_known=min(max(known), 9) / 3,
        wild_outs=min(15 * reading.wilds_out / reading.pool, 3),
        several_packs=reading.packs > 1,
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
