"""Which cards a hand is played with: section 3 of protocol.md, and the rules' tables."""

from typing import NamedTuple

from .form import Item

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
JOKER = "JK"
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]


class Deal(NamedTuple):
    """What one seat plays by, with the table's rule wherever its deal has none."""

    cards: int
    may_i: bool
    may_i_limit: int
    going_out_bonus: int


def rank_of(face: str) -> int:
    return RANKS.index(face[:-1]) + 1


def game_of(rules: Item) -> str:
    """Returns `basic`, `contract`, `gin` or `500`."""
    games = {"basic": "basic", "romme": "basic", "kalooki": "basic", "500": "500"}
    return (games | {"gin": "gin", "oklahoma": "gin"}).get(rules["based_on"], "contract")


def has_deals(rules: Item) -> bool:
    return game_of(rules) == "contract"


def lowest_wins(rules: Item) -> bool:
    return has_deals(rules) or rules.get("scoring") == "own hand"


def value_of(face: str, rules: Item) -> int:
    """Returns what the card counts in a hand."""
    points = rules["points"]
    if face == JOKER:
        return points["wild"]
    rank = rank_of(face)
    if rank in (own := dict(points["ranks"])):
        return own[rank]
    return points["wild"] if rank in rules["wild_ranks"] else usual_value(rank, points)


def usual_value(rank: int, points: Item) -> int:
    return points["ace"] if rank == 1 else points["court"] if rank > 10 else rank


def _column(rules: Item, seats: int, number: int) -> tuple[list[str], Deal]:
    faces = PACK * rules["packs"][seats - 2] + [JOKER] * rules["jokers"][seats - 2]
    own = rules["deals"][number] if has_deals(rules) else {"cards": rules["cards_dealt"][seats - 2]}
    return faces, Deal(*((rules | own).get(key, 0) for key in Deal._fields))


def enough_cards(rules: Item, seats: int) -> bool:
    if game_of(rules) == "gin" and seats > 2:
        return False
    count = len(rules["deals"]) if has_deals(rules) else bool(rules["cards_dealt"])
    columns = [_column(rules, seats, number) for number in range(count)]
    return bool(columns) and all(seats * deal.cards + 2 <= len(faces) for faces, deal in columns)


def deals_for(rules: Item, numbers: dict[int, int]) -> tuple[list[str], dict[int, Deal]]:
    """The deck by index, and each seat's deal. `numbers` count from 0."""
    seats, found = len(numbers), {}
    for seat, number in numbers.items():
        columns = (_column(rules, size, number) for size in range(seats, 9))
        found[seat] = next(each for each in columns if seats * each[1].cards + 2 <= len(each[0]))
    faces, _ = max(found.values(), key=lambda each: each[1].cards)
    return faces, {seat: deal for seat, (_, deal) in found.items()}
