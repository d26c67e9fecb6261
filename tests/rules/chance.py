"""Random rule sets, and random legal play."""

from p2p_rummy.bots import tactics
from p2p_rummy.errors import RulesError
from p2p_rummy.rules.catalogue import PRESETS, FullRules
from p2p_rummy.rules.games.contract.keys import DealKeys
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.keys.declaration import declared
from p2p_rummy.rules.moves import Allow, Discard, Draw, MayI, Pass, Slide, Take

# For the keys that the form does not ask, and those whose usual values would make a game long.
OWN_VALUES = {
    "packs": [1, 2, 2, 3],
    "jokers": [0, 1, 4, 12],
    "wild_ranks": [[], [], ["2"], ["A", "7"]],
    "stalemate_rounds": range(1, 9),
    "target_score": [1, 30],
    "points": [{}, {"wild": 50, "9": 5}, {"2": 1, "ace": 20}, {"low_ace": 5, "ace": 11}],
    "opening_points": [0, 0, 0, 10, 25, 40, 51],
}
NEEDS = ["set 3", "set 3", "set 4", "set 5", "run 3", "run 4", "run 4", "run 5", "run 7"]


def random_deal(rng):
    contract = ", ".join(rng.choices(NEEDS, k=rng.choice([1, 1, 2, 2, 3])))
    deal = {"contract": contract, "cards": rng.randint(3, 14)}
    for key in ("may_i", "all_at_once", "may_i_limit", "going_out_bonus"):
        value = rng.choice(list(declared(DealKeys)[key].offers))
        if value is not None and rng.random() < 0.35:
            deal[key] = value
    return deal


def random_settings(rng, games):
    """From all the keys together, in any mixture from nearly none of them to all."""
    based_on, share = rng.choice(games), rng.random()
    table = {"based_on": based_on} | {key: rng.choice(own) for key, own in OWN_VALUES.items()}
    for key, rule in declared(FullRules).items():
        rule = PRESETS[based_on].house_rule(key, rule)
        if key not in table and rule.offers and rng.random() < share:
            table[key] = rng.choice(list(rule.offers))
    table |= {"cards_dealt": rng.randint(3, 14)}
    table |= {"deals": [random_deal(rng) for _ in range(rng.randint(1, 2))]}
    return {k: v for k, v in table.items() if PRESETS[based_on].has_meaning(k, table)}


def random_rules(rng, games=(*PRESETS, "basic", "500", "500")):
    for _ in range(200):
        try:
            return house_rules(random_settings(rng, games))
        except RulesError:
            continue
    raise AssertionError("no playable rules in 200 tries")


def legal_moves(view):
    laying_at_once = [move for ways in view.takes.values() for move in ways]
    assert all(map(view.allows, laying_at_once))
    moves = [Draw(), Take(), Allow(), MayI(), Pass(), *laying_at_once]
    if view.phase == "play":
        moves = [view.lays[0][0] if view.position.freed else tactics.going_down(view)]
        moves += view.offers
        for card in sorted(set(view.hand)):
            moves += [Discard(card), *tactics.lay_offs_of(view, card), *tactics.swaps(view, card)]
            for number, meld in enumerate(view.position.melds, 1):
                if any(laid.wild and laid.face == card for laid in meld.cards):
                    moves += [Slide(card, number, True), Slide(card, number, False)]
    return [move for move in moves if move and view.allows(move)]


class Whimsical:
    """Any legal move, leaning towards laying cards so that hands get somewhere."""

    def __init__(self, rng):
        self.rng = rng

    def move(self, view):
        moves = legal_moves(view)
        assert moves, f"seat {view.seat} has no legal move"
        laying = [move for move in moves if not isinstance(move, Discard)]
        return self.rng.choice(laying if laying and self.rng.random() < 0.8 else moves)
