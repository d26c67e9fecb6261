"""The house rules of Gin Rummy."""

from typing import Annotated, Literal

from p2p_rummy.rules.keys.declaration import HouseRule, declared, numbers, yes_or_no
from p2p_rummy.rules.keys.shared import Points
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import TABLE_SIZES

_SHARED = ("based_on", "name", "target_score", "stalemate_rounds", "next_dealer", "turn_seconds")
UNUSED = {key: "" for key in declared(Rules) if key not in _SHARED}
SETTLED = {
    "packs": (1,) * len(TABLE_SIZES),
    "jokers": (0,) * len(TABLE_SIZES),
    "cards_dealt": (10,) * len(TABLE_SIZES),
    "aces": "low",
    "final_discard": "required",
    "may_i": False,
    "stock_refills": 0,
    "points": Points(ace=1, court=10, wild=0, ranks=()),
}


def _say_limit(rules: "GinKeys") -> str:
    if rules.knock_limit == "upcard":
        return (
            "The first upcard's value is the most deadwood that may knock. An ace allows only gin."
        )
    if not rules.knock_limit:
        return "You may knock only with gin."
    return f"You may knock with a deadwood of {rules.knock_limit} or less."


def _say_big_gin(rules: "GinKeys") -> str:
    if not rules.big_gin_bonus:
        return "There is no big gin: a knock always has a discard."
    return (
        "If all eleven of your cards make melds, you may knock with no discard. That is big gin, "
        f"and its bonus is {rules.big_gin_bonus}."
    )


class GinKeys(Rules, frozen=True, kw_only=True):
    # fmt: off
    knock_limit: Annotated[Literal["upcard"] | int, HouseRule(
        (0, 10), since=3, after="target_score", note='{span}, or "upcard"', says=_say_limit,
        asks="How much deadwood may knock?", common=True,
        offers={**numbers(*range(1, 11), only_gin=0), "upcard": "by the upcard"})] = 10
    gin_bonus: Annotated[int, HouseRule(
        (0, 1000), since=3, after="target_score", note="{span}", common=True,
        says=lambda rules: f"Gin scores {rules.gin_bonus}, and all of the other player's deadwood.",
        asks="What is the bonus for gin?", offers=numbers(10, 20, 25, 30, 40, 50, none=0))] = 25
    undercut_bonus: Annotated[int, HouseRule(
        (0, 1000), since=3, after="target_score", note="{span}", common=True,
        says=lambda rules: f"An undercut scores {rules.undercut_bonus}, and the difference.",
        asks="And for an undercut?", offers=numbers(10, 15, 20, 25, 30, none=0))] = 25
    big_gin_bonus: Annotated[int, HouseRule(
        (0, 1000), since=3, after="target_score", under="Knocking", says=_say_big_gin,
        note="{span}; 0 is no big gin", asks="And for big gin?", common=True,
        offers=numbers(25, 31, 40, 50, 100, not_played=0))] = 0
    spades_double: Annotated[bool, HouseRule(
        since=3, after="target_score", under="Score", common=True,
        asks="Does a spade upcard double?", answers=yes_or_no(
            "If the first upcard is a spade, the hand's points are doubled.",
            "The suit of the first upcard makes no difference."))] = False
    # fmt: on
