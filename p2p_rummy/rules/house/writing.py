"""A rule set as a TOML file to edit."""

import tomlkit
from tomlkit.items import Item, KeyType, SingleKey

from p2p_rummy.rules.cards import RANK_NAMES
from p2p_rummy.rules.house.build import HOUSE_RULES_VERSION
from p2p_rummy.rules.house.declaration import HouseRule
from p2p_rummy.rules.ruleset import Deal, Rules
from p2p_rummy.text import listing

_ADVICE = "House rules. Change what you like: a line that you delete falls back to based_on."
_NOTES_COLUMN = 39


def as_toml(rules: Rules) -> str:
    file = tomlkit.document().add(tomlkit.comment(_ADVICE))
    file["version"] = HOUSE_RULES_VERSION
    for key, rule in rules.meaningful(rules.game).items():
        if key not in ("points", "deals") and (value := rule.writes(getattr(rules, key))) != ():
            file[key] = _noted(tomlkit.item(value), key, rule)
    points = tomlkit.table()
    points.comment('any rank may have a line too, such as "9" = 5')
    points.update(ace=rules.points.ace, court=rules.points.court, wild=rules.points.wild)
    for rank, worth in rules.points.ranks:
        points[SingleKey(RANK_NAMES[rank], KeyType.Basic)] = worth
    file["points"] = points
    if deals := [_deal(rules, deal) for deal in rules.deals]:
        file["deals"] = deals
    return file.as_string()


def _noted(item: Item, key: str, rule: HouseRule) -> Item:
    span = " to ".join(map(str, rule.span or ()))
    if note := rule.note.format(span=span) or listing((f'"{c}"' for c in rule.choices), "or"):
        width = len(f"{key} = {item.as_string()}")
        item.comment(note).trivia.comment_ws = " " * max(_NOTES_COLUMN - width, 1)
    return item


def _deal(rules: Rules, deal: Deal) -> dict[str, object]:
    stated = {key: rule.writes(getattr(deal, key)) for key, rule in deal.changed().items()}
    if deal.may_i == rules.may_i:
        del stated["may_i"]
    return stated
