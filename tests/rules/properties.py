"""What must hold of any rule set. Many seeds:

python -m tests.rules.properties FIRST LAST
"""

import random
import sys
import tomllib
import traceback
from collections import Counter

from p2p_rummy.bots.steady import Steady
from p2p_rummy.errors import IllegalMove
from p2p_rummy.log.encoding import decode, encode
from p2p_rummy.rules import engine
from p2p_rummy.rules.cards import JOKER, PACK, Laid
from p2p_rummy.rules.catalogue import FullRules, game_of, parse_move
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.melds import face_values, make_meld
from p2p_rummy.rules.moves import Add, Down
from p2p_rummy.rules.playable import table_sizes
from p2p_rummy.rules.position import Phase, Position
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.rules.search.contract import contract_progress
from p2p_rummy.rules.search.finder import best_melds
from p2p_rummy.rules.search.opening import best_attempt
from p2p_rummy.rules.terms import Contract, Need
from p2p_rummy.rules.view import View
from p2p_rummy.words.house.draft import RulesDraft
from p2p_rummy.words.house.prose import describe
from p2p_rummy.words.house.writing import as_toml
from tests.rules.brute_force import (
    can_lay,
    close_hand,
    every_take,
    is_contract,
    least_deadwood,
    meld_choices,
)
from tests.rules.chance import Whimsical, random_rules

MOST_HANDS = 4


def every_card(position):
    laid = (laid.card for meld in position.melds for laid in meld.cards)
    held = (card for hand in position.hands.values() for card in hand)
    return Counter((*laid, *held, *position.stock, *position.discards))


def outcome(position, seat, move):
    try:
        return engine.play(position, seat, move)
    except IllegalMove as refusal:
        return str(refusal)


def retyped(move, rng):
    if isinstance(move, Down):
        return Down(tuple(tuple(rng.sample(meld, len(meld))) for meld in move.melds))
    return Add(tuple(rng.sample(move.cards, len(move.cards))), move.meld)


def play_a_hand(rng, position, deck, seen):
    """Every card is conserved, there is always a legal move, and the hand ends."""
    cards, bots = Counter(deck), (Whimsical(rng), Whimsical(rng), Steady())
    # Each card that is laid can start the count of idle rounds again, and nothing else can.
    for _ in range(len(deck) * position.rules.stalemate_rounds * len(position.hands) * 20):
        assert every_card(position) == cards
        if position.phase is Phase.OVER:
            seen.update(type(event).__name__ for event in position.history)
            return position
        seat = rng.choice(engine.to_move(position))
        view = View(seat, position, deck, ())
        move = bots[seat % 3].move(view)
        assert parse_move(str(move)) == move
        if isinstance(move, Down | Add):
            some = tuple(Laid(c, c) for c in rng.sample(view.hand, min(len(view.hand), 3)))
            for typed in (move, Down((some,)), Add(some, 1)):
                again = retyped(typed, rng)
                assert outcome(position, seat, typed) == outcome(position, seat, again)
        position = view.after(move).position
        seen["a wild to play at once"] += position.freed
        if len(position.hands) > 2 and position.phase is not Phase.OVER and rng.random() < 0.003:
            position = engine.leave(position, [rng.choice(list(position.hands))])
        position = engine.settle(position, lambda pile: rng.sample(pile, len(pile)))
    raise AssertionError("the hand did not end")


def play_a_game(rng, rules, seen):
    seats = range(1, rng.choice(table_sizes(rules)[:3] * 3 + table_sizes(rules)) + 1)
    standing, dealer = Standing((0,) * len(seats)), rng.choice(seats)
    while not standing.is_final(rules, seats, MOST_HANDS):
        deals = standing.deals(rules, seats)
        deck = rules.setup_for(deals).deck
        shuffled = rng.sample(deck, len(deck))
        start = engine.deal_hand(rules, standing.hands + 1, deals, dealer, shuffled)
        end = play_a_hand(rng, start, deck, seen)
        standing, seats = standing.after(end), list(end.hands)
        dealer = engine.next_dealer(end, dealer, seats)
    assert set(standing.winners(rules, seats)) <= set(seats)
    seen["stopped at the most hands"] += not standing.is_final(rules, seats)


def check_saving(rules):
    assert house_rules(tomllib.loads(as_toml(rules))) == rules == decode(encode(rules), FullRules)
    assert describe(RulesDraft(rules).rules()) == describe(rules)


def check_least_deadwood(rng, rules):
    hand, packs = close_hand(rng, rules, rng.randint(3, 8)), rules.packs[0]
    melding = best_melds(hand, rules)
    assert melding.deadwood == least_deadwood(hand, rules, packs), hand
    laid = [laid.card for meld in melding.melds for laid in meld.cards]
    assert sorted((*laid, *melding.left)) == list(hand)
    assert all(make_meld(m.cards, rules, packs).kind == m.kind for m in melding.melds)


def check_contract_search(rng, rules, seen):
    needs = [Need("set", 3), Need("set", 4), Need("run", rules.shortest_run), Need("run", 4)]
    needs = tuple(rng.choices(needs, k=rng.randint(1, 2)))
    contract, packs = Contract(needs, rng.random() < 0.2), rules.packs[0]
    hand = close_hand(rng, rules, min(contract.size + rng.randint(0, 2), 9))
    plan = contract_progress(hand, rules, contract, packs)
    assert (plan.missing == 0) == can_lay(hand, contract, rules, packs), (hand, contract)
    seen["a contract found"] += not plan.missing
    if plan.melds:
        cards = [laid.card for meld in plan.melds for laid in meld.cards]
        assert not Counter(cards) - Counter(hand)
        assert is_contract(plan.melds, contract, rules, len(hand) - len(cards))
    elif not contract.all_at_once and rules.go_down_turn == "contract only" and rng.random() < 0.2:
        # So `missing` is the number of cards on a shortest way to a hand that can be laid.
        nearer = (
            contract_progress((*hand, c), rules, contract, packs).missing for c in (*PACK, JOKER)
        )
        assert min(nearer) == plan.missing - 1, (hand, contract)


def check_opening_search(rng, rules, seen):
    hand, packs = close_hand(rng, rules, rng.randint(3, 8)), rules.packs[0]
    opening, most_cards = rules.terms.opening, len(hand) - rng.randint(0, 1)
    found = best_attempt(hand, rules, opening, packs, most_cards)
    ways = meld_choices(hand, rules, packs, most_cards, opening.pure)
    opens, points = max((points >= opening.points and is_pure, points) for points, is_pure in ways)
    assert (found.opens, found.points) == (opens and bool(found.melds), points), hand
    assert found.points == sum(sum(face_values(meld, rules)) for meld in found.melds), hand
    assert not Counter(laid.card for m in found.melds for laid in m.cards) - Counter(hand)
    seen["an opening found"] += found.opens


def check_takes(rng, rules, seen):
    """A take is offered at just those depths where some cards can be laid with the deepest."""
    cards, packs = list(close_hand(rng, rules, 7)), rules.packs[0]
    rng.shuffle(cards)
    others = close_hand(rng, rules, 8)
    table = best_melds(
        [c for c in others if c == JOKER or packs > 1 or c not in cards], rules
    ).melds
    position = Position(
        rules, 1, {1: 1, 2: 1}, packs, {1: tuple(cards[3:]), 2: (0,)}, (1,), tuple(cards[:3]), 1,
        melds=table, owners=(rng.choice([1, 2]),) * len(table),
    )  # fmt: skip
    view = View(1, position, (), ())
    legal = {depth for depth in (1, 2, 3) if any(map(view.allows, every_take(position, depth)))}
    assert set(view.takes) == legal, (position.hands, position.discards, table)
    seen["a take that lays"] += len(legal)


def check_rule_set(seed):
    rng, seen = random.Random(seed), Counter()
    rules = random_rules(rng)
    check_saving(rules)
    check_least_deadwood(rng, rules)
    if rules.deals:
        check_contract_search(rng, rules, seen)
    if rules.terms.opening:
        check_opening_search(rng, rules, seen)
    if game_of(rules).pile.is_spread or rules.top_discard != "free":
        check_takes(rng, rules, seen)
    play_a_game(rng, rules, seen)
    return seen


def main(first, last):
    seen, failed = Counter(), []
    for seed in range(first, last + 1):
        try:
            seen += check_rule_set(seed)
        except Exception:
            failed.append(seed)
            print(f"Seed {seed}: {traceback.format_exc(limit=-2)}", flush=True)
    print(f"{last - first + 1} rule sets, of which these failed: {failed}\n{dict(seen)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
