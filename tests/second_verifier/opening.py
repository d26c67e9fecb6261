"""What a seat's first melds must come to: "Keys of version 3" in docs/house-rules.md."""

from .deck import rank_of, usual_value, value_of
from .form import Item
from .melds import Laid, is_run
from .refusal import require


def asks_for_opening(rules: Item) -> bool:
    return "opening_points" in rules or "opening_needs" in rules


def check_opening(melds: list[list[Laid]], rules: Item) -> None:
    points = sum(_value(card, rules) for meld in melds for card in meld)
    require(points >= rules.get("opening_points", 0), "referee", "the opening falls short")
    pure = [meld for meld in melds if not any(card.is_wild for card in meld)]
    met = {"nothing": True, "pure meld": pure, "pure run": any(map(is_run, pure))}
    require(met[rules.get("opening_needs", "nothing")], "referee", "the opening is not pure")


def _value(card: Laid, rules: Item) -> int:
    points, rank = rules["points"], rank_of(card.shows)
    if card.starts_run and "low_ace" in points:
        return points["low_ace"]
    return usual_value(rank, points) if rank in rules["wild_ranks"] else value_of(card.shows, rules)
