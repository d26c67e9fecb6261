"""The cost of a shuffle and of a deal, and against PyPI's mentalpoker."""

import os
import time

from benchmarks.measure import cpu_s, report, unit_s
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

    ours = shuffles_s(52, 4)
    for lock, what in ((True, "to a deck that can be dealt"), (False, "its first pass alone")):
        theirs = cpu_s(lambda lock=lock: work(lock), 3)
        figure = f"{theirs / ours:.1f} ({theirs:.2f} s to {ours:.2f} s)"
        report(f"mentalpoker's time over ours, {what}", figure, "8", theirs >= 8 * ours)


def growth() -> None:
    print("\nOne machine's CPU in M, from commit to the last shuffle + the deal of 5 cards each")
    for packs, jokers in ((1, 0), (2, 3), (3, 7), (4, 12)):
        cells = []
        for seats in (2, 4, 6, 8):
            rules = {"based_on": "basic", "packs": packs, "jokers": jokers, "cards_dealt": 5}
            world = World(0, seats, rules)
            world.pace_s, tables = 9.0, [machine.table for machine in world.machines]
            start = time.process_time()
            world.run(lambda t=tables: any(isinstance(x.state.stage, Sharing) for x in t))
            shuffled = time.process_time()
            world.run(lambda t=tables: all(x.state.position for x in t))
            dealt, unit = time.process_time(), unit_s() * seats
            cells.append(
                f"{seats} seats {(shuffled - start) / unit:5.0f} + {(dealt - shuffled) / unit:4.0f}"
            )
        print(f"{52 * packs + jokers:4} cards: " + "   ".join(cells), flush=True)
    print()


def main() -> None:
    report("M", f"{unit_s() * 1e6:.0f} µs")
    cost = shuffles_s(107) / unit_s()
    report("Shuffle, prove and verify 107 cards", f"{cost:.0f} M", "2,200 M", cost <= 2200)
    rival()
    growth()


if __name__ == "__main__":
    main()
