"""The cost of a shuffle and of a deal, and against PyPI's mentalpoker."""

import os
import statistics
from collections.abc import Callable

from benchmarks.measure import cpu_s, ratio, report, unit_s
from p2p_rummy.crypto import shuffle
from p2p_rummy.crypto.entropy import Entropy
from p2p_rummy.crypto.group import G, times_secret
from p2p_rummy.crypto.masking import decode_pile, encode_pile, mask_openly, remask
from p2p_rummy.log.state import Sharing
from tests.sim.world import World


def shuffles_s(cards: int, seats: int = 1) -> float:
    """Each seat in turn shuffles and proves, and its pile is encoded, decoded and verified once."""
    entropy = Entropy(os.urandom(32))
    key = times_secret(entropy.scalar(), G)
    first = [mask_openly(index, key) for index in range(cards)]
    if seats == 1:  # time a later shuffle, which is dearer than the first
        first = [remask(card, key, entropy.scalar()) for card in first]

    def work() -> None:
        pile = first
        for _ in range(seats):
            after, proof = shuffle.shuffle(b"", key, pile, entropy)
            after = decode_pile(encode_pile(after), cards)
            shuffle.verify(shuffle.Statement(b"", key, pile, after), proof)
            pile = after

    return cpu_s(work)


def rival() -> None:
    try:
        from mentalpoker import DealerEC
    except ImportError:
        report("Shuffle against mentalpoker", "skipped: install .[rivals]")
        return

    dealers = [DealerEC() for _ in range(4)]

    def work(lock: bool) -> None:
        deck = dealers[0].new_deck
        for dealer in dealers:
            deck = dealer.shuffle(deck)
        # Its deck can be dealt from only once each seat has put a lock on every card.
        for dealer in dealers if lock else ():
            deck = dealer.deal(deck)

    def times_faster(lock: bool) -> float:
        return ratio(lambda: cpu_s(lambda: work(lock)), lambda: shuffles_s(52, 4), 21)

    whole = times_faster(lock=True)
    report("mentalpoker's time over ours, to a deck that deals", f"{whole:.1f}")
    report("The same: its first pass alone", f"{times_faster(lock=False):.1f}")


def hand_in_units(rules: dict[str, object], seats: int) -> tuple[float, float]:
    """One machine's CPU from the commit to the last shuffle, and for the deal."""
    world = World(0, seats, rules)
    world.pace_s, tables = 9.0, [machine.table for machine in world.machines]

    def cost(done: Callable[[], bool]) -> float:
        return ratio(lambda: cpu_s(lambda: world.run(done)), unit_s, 1) / seats

    return (
        cost(lambda: any(isinstance(table.state.stage, Sharing) for table in tables)),
        cost(lambda: all(table.state.position for table in tables)),
    )


def growth() -> None:
    print("\nOne machine's CPU in M, from commit to the last shuffle + the deal of 5 cards each")
    for packs, jokers in ((1, 0), (2, 3), (3, 7), (4, 12)):
        rules = {"based_on": "basic", "packs": packs, "jokers": jokers, "cards_dealt": 5}
        cells = []
        for seats in (2, 4, 6, 8):
            costs = [hand_in_units(rules, seats) for _ in range(5)]
            shuffled, dealt = map(statistics.median, zip(*costs, strict=True))
            cells.append(f"{seats} seats {shuffled:5.0f} + {dealt:4.0f}")
        print(f"{52 * packs + jokers:4} cards: " + "   ".join(cells), flush=True)
    print()


def main() -> None:
    units = [unit_s() * 1e6 for _ in range(200)]
    report("M", f"{min(units):.0f} to {max(units):.0f} µs")
    cost = ratio(lambda: shuffles_s(107), unit_s, 41)
    report("Shuffle, prove and verify 107 cards", f"{cost:.0f} M")
    rival()
    growth()


if __name__ == "__main__":
    main()
