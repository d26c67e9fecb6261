"""The meld finder: large hands, and against OpenSpiel and RLCard."""

import random
import time
from collections.abc import Callable
from typing import Any

from benchmarks.measure import cpu_s, percentile, report, unit_s
from p2p_rummy import best_melds, load_rules
from p2p_rummy.rules.cards import PACK, full_deck
from p2p_rummy.rules.house.build import house_rules
from p2p_rummy.rules.search.contract import contract_progress


def large_hands() -> None:
    rng = random.Random(1)
    for label, rules in {
        "jokers": load_rules("contract"),
        "jokers and 2s": house_rules({"based_on": "contract", "wild_ranks": ["2"]}),
    }.items():
        deck = full_deck(3, 7)
        wilds = [card for card in deck if rules.is_wild(card)]
        naturals = [card for card in deck if not rules.is_wild(card)]
        times = []
        for number in range(1000):
            hand = rng.sample(naturals, 25) + rng.sample(wilds, 5)
            start = time.process_time()
            best_melds(hand, rules, 3)
            contract_progress(hand, rules, rules.deal(number % 6 + 1).contract, 3)
            times.append(time.process_time() - start)
        slow = percentile(times, 99)
        figure = f"{slow * 1000:.0f} ms, {slow / unit_s():.0f} M"
        report(f"Both finders, 30 cards, 5 wilds ({label}), p99", figure)


def rivals() -> None:
    try:
        import pyspiel
        from rlcard.games.base import Card
        from rlcard.games.gin_rummy.utils import melding, utils
    except ImportError:
        report("Meld finder against OpenSpiel and RLCard", "skipped: install .[rivals]")
        return
    rng, rules = random.Random(2), house_rules({"based_on": "basic", "aces": "low"})
    hands = [rng.sample(PACK, 10) for _ in range(10_000)]
    letters = [[("?A23456789TJQK"[card.rank], card.suit) for card in hand] for hand in hands]
    spiel = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)

    def rlcard(hand: list[Any]) -> int:
        clusters = melding.get_best_meld_clusters(hand)
        return int(utils.get_deadwood_count(hand, clusters[0] if clusters else []))

    def timed(solve: Callable[[Any], int], inputs: list[Any]) -> tuple[list[int], float]:
        answers: list[int] = []
        return answers, cpu_s(lambda: answers.extend(map(solve, inputs))) / len(inputs)

    ours, our_s = timed(lambda hand: best_melds(hand, rules).deadwood, hands)
    numbered = [[spiel.card_int(rank + suit.lower()) for rank, suit in hand] for hand in letters]
    objects = [[Card(suit, rank) for rank, suit in hand] for hand in letters]
    for name, solve, inputs in (
        ("OpenSpiel", spiel.min_deadwood, numbered),
        ("RLCard", rlcard, objects),
    ):
        theirs, their_s = timed(solve, inputs)
        same = sum(a == b for a, b in zip(ours, theirs, strict=True))
        report(f"Ten-card hands on which {name} agrees", f"{same} of {len(hands)}")
        figure = f"{our_s / their_s:.1f} ({our_s * 1e6:.0f} µs to {their_s * 1e6:.0f} µs)"
        report(f"Our time over {name}'s", figure)


def main() -> None:
    large_hands()
    rivals()


if __name__ == "__main__":
    main()
