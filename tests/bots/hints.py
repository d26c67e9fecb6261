"""Play games by the hints, and check every claim that they make.

For a long run, use `python -m tests.bots.hints FIRST LAST`. Each seed is one hand. With `--show`
and a preset's name after the seeds, it plays only that preset and prints each hint with its
position.
"""

import random
import sys
import traceback
from collections import Counter

from p2p_rummy import load_bot, load_rules
from p2p_rummy.bots.advice import advise
from p2p_rummy.bots.arena import play_hand
from p2p_rummy.bots.coach.claims.turn import Close, OnBalance, Then
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.report.review import position_lines
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.playable import table_sizes
from p2p_rummy.rules.scoring import Standing
from p2p_rummy.words.hints import hint
from tests.bots.claims import CHECKS, Seen

_MOST_HINTS_A_HAND = 60


def is_generic(claims):
    """A hint is generic if it names no fact about the position as its reason."""
    return all(isinstance(claim, Close | OnBalance | Then) for claim in claims)


def told(view, move, claims):
    return "\n".join(map(str, [*position_lines(view), hint(move, claims), ""]))


class Pupil:
    """It asks for a hint at each decision, and mostly follows it. `steady` makes its slips."""

    def __init__(self, rng, seen, show):
        self.rng, self.seen, self.show = rng, seen, show

    def move(self, view):
        is_asked = view.phase != "offer" or not view.passes_unasked
        if not is_asked or self.seen["hints"] >= _MOST_HINTS_A_HAND:
            return load_bot("steady").move(view)
        move, claims = advise(view)
        words = told(view, move, claims)
        if self.show:
            print(words)
        for claim in claims:
            try:
                CHECKS[type(claim)](claim, Seen(view, move))
            except AssertionError as error:
                failed = traceback.extract_tb(error.__traceback__)[-1].line
                raise AssertionError(f"{type(claim).__name__} fails: {failed}\n{words}") from None
        self.seen.update(["hints", *(type(claim).__name__ for claim in claims)])
        self.seen["generic"] += is_generic(claims)
        return move if self.rng.random() < 0.9 else load_bot("steady").move(view)


def check_hand(seed, rules=None, show=False):
    """Play one hand from totals and a deal that the seed chooses. Return what was counted in it."""
    rng, seen = random.Random(seed), Counter()
    rules = rules or load_rules(list(PRESETS)[seed % len(PRESETS)])
    seats = rng.choice(table_sizes(rules)[:3])
    earlier = ((0,) * seats,) * rng.randrange(len(rules.terms.deals))
    downs = (frozenset(range(1, seats + 1)),) * len(earlier)
    totals = tuple(rng.randrange(rules.target_score) for _ in range(seats))
    bots = [Pupil(rng, seen, show), *(load_bot("steady") for _ in range(seats - 1))]
    play_hand(bots, rules, Standing(totals, earlier, downs=downs), Entropy(b"hints %d" % seed))
    return seen


def main(first, last, shown=None):
    seen, failed = Counter(), []
    for seed in range(first, last + 1):
        try:
            seen += check_hand(seed, shown and load_rules(shown), bool(shown))
        except Exception:
            failed.append(seed)
            print(f"Seed {seed}: {traceback.format_exc(limit=-1)}", flush=True)
    unused = [kind.__name__ for kind in CHECKS if not seen[kind.__name__]]
    print(
        f"{seen['hints']:,} hints, {seen['generic'] / max(seen['hints'], 1):.1%} of them generic."
    )
    print(f"These seeds failed: {failed}\n{dict(seen)}\nThese claims were never made: {unused}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), *sys.argv[4:5]))
