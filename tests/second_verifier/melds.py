"""The melds on the table, kept in order to know which wild a swap frees and who laid each card."""

from typing import NamedTuple

from .deck import JOKER, PACK, RANKS, game_of, rank_of
from .form import Item
from .refusal import require


class Laid(NamedTuple):
    face: str
    shows: str
    seat: int = 0  # This is the seat whose move put it there.
    starts_run: bool = False  # This is kept for an ace only.

    @property
    def is_wild(self) -> bool:
        return self.face != self.shows


def read_cards(text: str, seat: int = 0) -> list[Laid]:
    cards = [Laid(word.split("=")[0], word.split("=")[-1], seat) for word in text.split(" ")]
    require(all(card.shows in PACK for card in cards), "referee", "no such card in a meld")
    return cards


def is_run(meld: list[Laid]) -> bool:
    return len({rank_of(card.shows) for card in meld}) > 1


def extended(meld: list[Laid], cards: list[Laid], rules: Item) -> list[Laid]:
    """Returns the meld with these cards in it, and notes whether an ace now starts it."""
    ranks = {rank_of(card.shows) for card in meld + cards}
    goes_high = rules["aces"] == "high" or (game_of(rules) == "500" and rules["aces"] != "low")
    # An ace has a choice of ends only in a run of all 13 ranks.
    low = 2 in ranks and (13 not in ranks or (len(ranks) == 13 and not goes_high))
    if 13 in ranks and len(ranks) < 13:
        # A king has gone round the corner, in front of any ace that started the run.
        meld = [card._replace(starts_run=False) for card in meld]
    return meld + [card._replace(starts_run=low and rank_of(card.shows) == 1) for card in cards]


def swap(meld: list[Laid], face: str, only_jokers: bool = False, seat: int = 0) -> str:
    """Puts the card in, and returns the wild that it frees."""
    wilds = [card for card in meld if card.is_wild and card.shows[:-1] == face[:-1]]
    wilds = [card for card in wilds if card.face == JOKER or not only_jokers]
    require(wilds, "referee", f"no wild stands for {face}")
    wilds.sort(
        key=lambda card: (card.shows, 0 if card.face == JOKER else rank_of(card.face), card.face)
    )
    wild = next((card for card in wilds if card.shows == face), wilds[0])
    meld[meld.index(wild)] = Laid(face, face, seat, wild.starts_run)
    return wild.face


def slide(run: list[Laid], face: str, end: str) -> None:
    wild = swap(run, face)
    # An end is a card whose neighbour is missing. In a full circle of 13, an ace is one end.
    ranks, step = {rank_of(card.shows) - 1 for card in run}, 1 if end == "high" else -1
    require(len(ranks) > 1, "referee", "a slide in a set")
    beyond = [(rank + step) % 13 for rank in ranks if (rank + step) % 13 not in ranks]
    run.append(Laid(wild, RANKS[beyond[0] if beyond else 0] + face[-1]))
