"""Random rule sets, and random legal play."""

from p2p_rummy.bots import tactics
from p2p_rummy.errors import RulesError
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.moves import Allow, Discard, Draw, MayI, Pass, Slide, Take


def random_rules(rng):
    for _ in range(100):
        table = {
            "based_on": rng.choice(["basic", "contract", "classic"]),
            "packs": rng.randint(1, 3),
            "jokers": rng.choice([0, 1, 4, 12]),
            "wild_ranks": rng.choice([[], [], ["2"], ["A", "7"]]),
            "aces": rng.choice(["high or low", "low", "high"]),
            "final_discard": rng.choice(["required", "optional"]),
            "set_wild_swap": rng.choice(["declared", "any suit"]),
            "cards_dealt": rng.randint(3, 14),
            "may_i": rng.random() < 0.6,
            "stalemate_rounds": rng.randint(1, 8),
            "points": rng.choice([{}, {"wild": 50, "9": 5}, {"2": 1, "ace": 20}]),
        }
        if table["may_i"]:
            table |= {"may_i_limit": rng.randint(0, 2), "may_i_penalty_cards": rng.randint(1, 3)}
        if table["based_on"] != "basic":
            needs = ["set 3", "set 3", "set 4", "run 3", "run 4"]
            contract = ", ".join(rng.choices(needs, k=rng.randint(1, 3)))
            table["deals"] = [{"contract": contract, "all_at_once": rng.random() < 0.25}]
        try:
            return house_rules(table)
        except RulesError:
            continue
    raise AssertionError("no playable rules in 100 tries")


def legal_moves(view):
    moves = [Draw(), Take(), Allow(), MayI(), Pass()]
    if view.phase == "play":
        moves = [tactics.going_down(view)]
        for card in sorted(set(view.hand)):
            moves += [Discard(card), *tactics.lay_offs(view, card)]
            for swap in tactics.swaps(view, card):
                moves += [swap, Slide(card, swap.meld, True), Slide(card, swap.meld, False)]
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
