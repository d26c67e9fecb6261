"""From a table of house rules to a full rule set. A preset is such a table too."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Any

import msgspec

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANK_NAMES, parse_rank
from p2p_rummy.rules.house import values as settings
from p2p_rummy.rules.ruleset import TABLE_SIZES, Rules, check_rules
from p2p_rummy.text import MAX_TITLE_CHARS, clean

HOUSE_RULES_VERSION = 1
PRESETS = ("basic", "contract", "classic")
CHOICES = {
    "based_on": PRESETS,
    "aces": ("high or low", "low", "high"),
    "final_discard": ("required", "optional"),
    "set_wild_swap": ("declared", "any suit"),
}
MAY_I_KEYS = ("may_i_limit", "may_i_penalty_cards", "may_i_seconds")
_BY_PLAYERS = ("packs", "jokers", "cards_dealt")
_DEFAULTS: dict[str, Any] = {
    "cards_dealt": [],
    "wild_ranks": [],
    "aces": "high or low",
    "set_wild_swap": "declared",
    "further_melds": True,
    "may_i_limit": 0,
    "may_i_penalty_cards": 1,
    "may_i_seconds": 6,
    "target_score": 100,
    "stalemate_rounds": 30,
    "points": {},
    "deals": [],
}


@cache
def preset(name: str) -> Rules:
    return _build(_preset_values(name) | {"based_on": name})


def house_rules(table: object) -> Rules:
    """The rules that a parsed TOML table describes. Raises RulesError with the cause."""
    stated = _read(table)
    if "based_on" not in stated:
        raise RulesError('Name the game to start from. Add a line: based_on = "contract"')
    base = _preset_values(stated["based_on"])
    values = _merged(base, stated)
    for key in meaningless_keys(stated["based_on"], values["may_i"]):
        if key in stated:
            cure = "Remove it" + ", or add may_i = true" * (key in MAY_I_KEYS)
            raise RulesError(f"{key} has no meaning in {base['name']}. {cure}.")
    if values["deals"] and "cards_dealt" in stated:
        cards = set(values["cards_dealt"])
        if len(cards) != 1:
            raise RulesError("In Contract Rummy, cards_dealt is one number for every deal.")
        every = {"cards": cards.pop()}
        own = "deals" in stated
        values["deals"] = [every | deal if own else deal | every for deal in values["deals"]]
        values["cards_dealt"] = []
    return _build(values)


def meaningless_keys(based_on: str, may_i: bool) -> tuple[str, ...]:
    if based_on != "basic":
        return ("target_score",)
    return ("further_melds", "deals", *(() if may_i else MAY_I_KEYS))


def _preset_values(name: str) -> dict[str, Any]:
    text = (resources.files(__package__) / "presets" / f"{name}.toml").read_text("utf-8")
    stated = _read(tomllib.loads(text))
    return _merged(
        _preset_values(stated["based_on"]) if "based_on" in stated else _DEFAULTS, stated
    )


def _merged(base: dict[str, Any], stated: dict[str, Any]) -> dict[str, Any]:
    return base | stated | {"points": base["points"] | stated.get("points", {})}


def _build(values: dict[str, Any]) -> Rules:
    deals = []
    for number, deal in enumerate(values["deals"], 1):
        for key in ("cards", "contract"):
            if key not in deal:
                raise RulesError(f"Deal {number} doesn't state its {key}. Add a line: {key} = ...")
        deals.append({"may_i": values["may_i"], "all_at_once": False} | deal)
    points = {key: n for key, n in values["points"].items() if not parse_rank(key)}
    points["ranks"] = sorted(
        (rank, n) for key, n in values["points"].items() if (rank := parse_rank(key))
    )
    rules = msgspec.convert(values | {"deals": deals, "points": points}, Rules)
    check_rules(rules)
    return rules


def _read(table: object) -> dict[str, Any]:
    if isinstance(table, dict):
        # The version comes first: a newer file may well hold keys that are unknown here.
        for key, value in table.items():
            if key.lower() == "version" and settings.number(value, key) > HOUSE_RULES_VERSION:
                raise RulesError("These rules are for a newer p2p-rummy. Upgrade to play them.")
    stated = settings.table(table, ("version", *Rules.__struct_fields__), "the rules")
    return {key: _value(key, value) for key, value in stated.items() if key != "version"}


def _value(key: str, value: object) -> object:
    if key in CHOICES:
        return settings.choice(value, key, CHOICES[key])
    if key in _BY_PLAYERS:
        column = value if isinstance(value, list) else [value] * len(TABLE_SIZES)
        return [settings.number(item, key) for item in column]
    match key:
        case "name":
            return clean(settings.words(value, key), MAX_TITLE_CHARS + 1)
        case "further_melds" | "may_i" | "all_at_once":
            return settings.boolean(value, key)
        case "wild_ranks":
            return sorted({_rank(item) for item in (value if isinstance(value, list) else [value])})
        case "points":
            known = ("ace", "court", "wild", *RANK_NAMES[1:])
            stated = settings.table(value, known, "[points]")
            return {name: settings.number(n, f"points for {name}") for name, n in stated.items()}
        case "deals":
            return _deals(value)
        case "contract":
            return _contract(settings.words(value, key))
    return settings.number(value, key)


def _rank(value: object) -> int:
    rank = parse_rank(str(value))
    if rank is None:
        raise RulesError(
            f'wild_ranks takes ranks such as "2", "J" or "A", not {clean(repr(value), 20)}.'
        )
    return rank


def _deals(value: object) -> list[dict[str, object]]:
    if not isinstance(value, list):
        raise RulesError("Start each deal with a line of its own: [[deals]]")
    known = ("cards", "contract", "may_i", "all_at_once")
    tables = [settings.table(deal, known, f"deal {n}") for n, deal in enumerate(value, 1)]
    return [{key: _value(key, item) for key, item in deal.items()} for deal in tables]


def _contract(text: str) -> list[dict[str, object]]:
    needs = []
    for part in text.strip().rstrip(",").split(","):
        match = re.fullmatch(r"(set|run) ?(?:of )?([0-9]{1,3})", " ".join(part.lower().split()))
        if not match:
            raise RulesError(
                f"'{clean(part, 30)}' isn't a meld of a contract. "
                'Write it like this: contract = "set 3, run 4"'
            )
        needs.append({"kind": match[1], "size": int(match[2])})
    return needs
