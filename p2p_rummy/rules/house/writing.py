"""A rule set as the settings of a file, and as TOML to edit."""

from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item, KeyType, SingleKey

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANK_NAMES, Card
from p2p_rummy.rules.catalogue import game_of, meaningful
from p2p_rummy.rules.house.build import house_rules, preset
from p2p_rummy.rules.keys.declaration import HouseRule
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.text import listing

_ADVICE = "House rules. Change what you like: a line that you delete falls back to based_on."
_LATER = "To use one of these, take out its #. Everyone at the table then needs p2p-rummy {}."
_NOTES_COLUMN = 39


def settings_of(rules: Rules) -> dict[str, Any]:
    """Return every key that has a meaning in these rules, with its value as a file states it."""
    settings = {key: rule.writes(getattr(rules, key)) for key, rule in meaningful(rules).items()}
    game_of(rules).write(settings)
    return settings | {"points": _points(rules)} if "points" in settings else settings


def _points(rules: Rules) -> dict[str, int]:
    named = {name: getattr(rules.points, name) for name in ("ace", "low_ace", "court", "wild")}
    points = {name: worth for name, worth in named.items() if worth is not None}
    # A file can only override the preset's points for a rank, so state each rank that it names.
    base = preset(rules.based_on)
    made_wild = set(rules.wild_ranks).difference(base.wild_ranks)
    for rank in sorted(
        dict(base.points.ranks).keys() - made_wild | dict(rules.points.ranks).keys()
    ):
        points[RANK_NAMES[rank]] = rules.value(Card(rank, "S"))
    return points


def as_toml(rules: Rules) -> str:
    """Write the rules as a TOML file for people to edit.

    Keys that an older program would refuse are commented out, unless the rules need the newer
    program anyway.
    """
    settings, keys, version = settings_of(rules), meaningful(rules), rules.first_version
    points = settings.pop("points", {})
    # In TOML, a list of tables has to come after all the single lines.
    lists = {key: settings.pop(key) for key in list(settings) if isinstance(settings[key], list)}
    file = tomlkit.document().add(tomlkit.comment(_ADVICE))
    file["version"] = version
    later: dict[int, list[str]] = {}
    for key, value in settings.items():
        item = _noted(tomlkit.item(value), key, keys[key])
        if keys[key].since <= version:
            file[key] = item
        else:
            later.setdefault(keys[key].since, []).append(tomlkit.dumps({key: item}).rstrip())
    for since, lines in sorted(later.items()):
        file.add(tomlkit.nl())
        for text in (_LATER.format(since), *lines):
            file.add(tomlkit.comment(text))
    table = tomlkit.table()
    table.comment('any rank may have a line too, such as "9" = 5')
    for name, worth in points.items():
        table[SingleKey(name, KeyType.Basic) if name in RANK_NAMES else name] = worth
    if points:
        file["points"] = table
    file.update(lists)
    return file.as_string()


def renamed(text: str, rules: Rules) -> str:
    """Return a file of these rules, made from the `text` of one that gives them another name.

    A family's own comments are kept, unless the text is too far from TOML to be edited.
    """
    with suppress(TOMLKitError, RulesError):
        file = tomlkit.parse(text)
        file["name"] = rules.name
        if house_rules(file.unwrap()) == rules:
            return file.as_string()
    return as_toml(rules)


def _noted(item: Item, key: str, rule: HouseRule) -> Item:
    span = " to ".join(map(str, rule.span or ()))
    if note := rule.note.format(span=span) or listing((f'"{c}"' for c in rule.choices), "or"):
        width = len(f"{key} = {item.as_string()}")
        item.comment(note).trivia.comment_ws = " " * max(_NOTES_COLUMN - width, 1)
    return item
