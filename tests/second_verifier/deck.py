"""Which cards a hand is played with: section 3 of protocol.md, and the rules' tables."""

from typing import NamedTuple

from .form import Item

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
JOKER = "JK"
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]


class Deal(NamedTuple):
    faces: list[str]  # By index.
    cards_each: int
    may_i: bool


def rank_of(face: str) -> int:
    return RANKS.index(face[:-1]) + 1


def is_basic(rules: Item) -> bool:
    return rules["based_on"] == "basic"


def _deals(rules: Item, seats: int) -> list[Deal]:
    column = seats - 2
    faces = PACK * rules["packs"][column] + [JOKER] * rules["jokers"][column]
    if is_basic(rules):
        return [Deal(faces, cards, rules["may_i"]) for cards in rules["cards_dealt"][column:][:1]]
    return [Deal(faces, deal["cards"], deal["may_i"]) for deal in rules["deals"]]


def enough_cards(rules: Item, seats: int) -> bool:
    deals = _deals(rules, seats)
    return bool(deals) and all(seats * deal.cards_each + 2 <= len(deal.faces) for deal in deals)


def deal_for(rules: Item, seats: int, hands_scored: int) -> Deal:
    size = next(size for size in range(seats, 9) if enough_cards(rules, size))
    return _deals(rules, size)[0 if is_basic(rules) else hands_scored]
