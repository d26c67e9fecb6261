"""The melds on the table, kept in order to know which wild a swap takes out."""

from typing import NamedTuple

from .deck import PACK, RANKS, rank_of
from .refusal import require


class Laid(NamedTuple):
    face: str
    shows: str


def read_cards(text: str) -> list[Laid]:
    cards = [Laid(word.split("=")[0], word.split("=")[-1]) for word in text.split(" ")]
    require(all(card.shows in PACK for card in cards), "referee", "no such card in a meld")
    return cards


def swap(meld: list[Laid], face: str) -> str:
    """Puts the card in, and returns the wild that it frees."""
    wilds = [card for card in meld if card.face != card.shows and card.shows[:-1] == face[:-1]]
    require(wilds, "referee", f"no wild stands for {face}")
    wild = next((card for card in wilds if card.shows == face), wilds[0])
    meld[meld.index(wild)] = Laid(face, face)
    return wild.face


def slide(run: list[Laid], face: str, end: str) -> None:
    wild = swap(run, face)
    # An ace closes its end of the run, so only the other ranks matter.
    ranks = {rank_of(card.shows) for card in run} - {1}
    require(ranks, "referee", "a slide in a set")
    rank = max(ranks) + 1 if end == "high" else min(ranks) - 1
    run.append(Laid(wild, RANKS[(rank - 1) % 13] + face[-1]))
