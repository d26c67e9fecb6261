"""A rule set as TOML to edit. A file is in English, whoever it is written for."""

from contextlib import suppress

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item, KeyType, SingleKey

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANK_NAMES
from p2p_rummy.rules.catalogue import meaningful
from p2p_rummy.rules.house.build import HOUSE_RULES_VERSION, house_rules
from p2p_rummy.rules.house.settings import settings_of
from p2p_rummy.rules.keys.declaration import HouseRule
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.words.house.amounts import from_to, quoted
from p2p_rummy.words.house.keys import WORDS
from p2p_rummy.words.lines import in_english
from p2p_rummy.words.messages import one_of, say

_ADVICE = say("House rules. Change what you like: a line that you delete falls back to based_on.")
_ANY_RANK = say('any rank may have a line too, such as "9" = 5')
_NOTES_COLUMN = 39


def as_toml(rules: Rules) -> str:
    settings, keys = settings_of(rules), meaningful(rules)
    points = settings.pop("points", {})
    # In TOML, a list of tables has to come after all the single lines.
    lists = {key: settings.pop(key) for key in list(settings) if isinstance(settings[key], list)}
    file = tomlkit.document().add(tomlkit.comment(in_english(_ADVICE)))
    file["version"] = HOUSE_RULES_VERSION
    for key, value in settings.items():
        file[key] = _noted(tomlkit.item(value), key, keys[key])
    table = tomlkit.table()
    table.comment(in_english(_ANY_RANK))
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
    words = WORDS[key].note or one_of(quoted(rule.choices))
    if note := in_english(words(from_to(*rule.span or ())) if callable(words) else words):
        width = len(f"{key} = {item.as_string()}")
        item.comment(note).trivia.comment_ws = " " * max(_NOTES_COLUMN - width, 1)
    return item
