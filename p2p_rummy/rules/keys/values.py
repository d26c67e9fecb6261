"""Reading TOML as people type it: forgiving of form, strict about meaning."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANK_NAMES, parse_rank
from p2p_rummy.rules.keys import misreadings
from p2p_rummy.rules.keys.misreadings import Key, Section
from p2p_rummy.rules.terms import TABLE_SIZES
from p2p_rummy.text import MAX_TITLE_CHARS, clean, nearest, unaccented

_TYPOGRAPHY = str.maketrans("“”„‘’「」", '"""\'\'""', "\ufeff\u200b\x1a")
_GUILLEMETS = re.compile("[«»] ?(.*?) ?[«»]")
_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,9})(\.0{1,2})?\s*")
_SPACED_KEY = re.compile(r"^([ \t]*)(\w+(?: +\w+)+)(?=[ \t]*=)", re.M)
_CAPITAL_BOOLEAN = re.compile(r"(=[ \t]*)(true|false)(?=[ \t]*(?:[,}#]|$))", re.I | re.M)
_BARE_WORDS = re.compile(r"^([^=#\n]+=[ \t]*)([A-Za-z][\w ,'-]*)(?=#|$)", re.M)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML, or raise RulesError.

    Valid TOML is taken as it is. Otherwise common slips are mended first: curly or missing quotes,
    the spaces and wide characters of other keyboards, spaces in a key, and `True` for `true`.
    """
    text = re.sub("\r\n?", "\n", text)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            text = _GUILLEMETS.sub(r'"\1"', normalize("NFKC", text).translate(_TYPOGRAPHY))
            text = _SPACED_KEY.sub(r'\1"\2"', text)
            text = _CAPITAL_BOOLEAN.sub(lambda match: match[1] + match[2].lower(), text)
            return tomllib.loads(_BARE_WORDS.sub(_quote, text))
    except (ValueError, RecursionError) as error:
        raise RulesError(misreadings.NotToml(clean(str(error), 200))) from None


def _quote(match: re.Match[str]) -> str:
    words = match[2].strip()
    return match[0] if words in ("true", "false") else f'{match[1]}"{words}"'


def _shown(value: object) -> str:
    return clean(repr(value), 40)


@lru_cache(1024)  # A form reads every key and choice again after each answer.
def _folded(text: str) -> str:
    return " ".join(re.split(r"[\s_-]+", unaccented(text).strip()))


def table(value: object, known: Iterable[str], section: Section) -> dict[str, Any]:
    """Return a TOML table with its keys spelled as in `known`. Refuse any other key."""
    if not isinstance(value, dict):
        raise RulesError(misreadings.NotATable(section, _shown(value)))
    spellings = {_folded(key): key for key in known}
    result = {}
    for written, item in value.items():
        key = spellings.get(_folded(written))
        if key is None:
            guess = spellings[nearest(_folded(written)[:40], spellings) or ""]
            raise RulesError(misreadings.UnknownKey(section, _shown(written), guess))
        if key in result:
            raise RulesError(misreadings.KeyGivenTwice(section, key))
        result[key] = item
    return result


def is_number(value: object) -> bool:
    return bool(_NUMBER.fullmatch(str(value)))


def number(value: object, key: Key) -> int:
    if match := _NUMBER.fullmatch(str(value)):
        return int(match[1])
    raise RulesError(misreadings.NotANumber(key, _shown(value)))


def boolean(value: object, key: str) -> bool:
    answer = _YES_NO.get(_folded(str(value)))
    if answer is None:
        guess = _guess(value, ("true", "false"))
        raise RulesError(misreadings.NotTrueOrFalse(key, _shown(value), guess))
    return answer


def choice(value: object, key: str, choices: tuple[str, ...], span: tuple[int, int] | None) -> str:
    """Return the choice that the value spells, or raise RulesError.

    If the key takes numbers as well, `span` is their range, which the error then mentions.
    """
    spellings = {_folded(option): option for option in choices}
    # A choice such as "500" is often typed with no quotes, and so arrives as a number.
    if isinstance(value, str | int) and _folded(str(value)) in spellings:
        return spellings[_folded(str(value))]
    guess = _guess(value, choices)
    raise RulesError(misreadings.NotAChoice(key, _shown(value), choices, span, guess))


def _guess(value: object, options: Sequence[str]) -> str | None:
    return nearest(_folded(value)[:40], options, 0.5) if isinstance(value, str) else None


def words(value: object, key: Key) -> str:
    if not isinstance(value, str):
        raise RulesError(misreadings.NotText(key, _shown(value)))
    return value


def title(value: object, key: str) -> str:
    """Read a title, and clean it.

    One that is too long is cut to one character over the limit, so that `check_rules` still refuses
    it.
    """
    return clean(words(value, key), MAX_TITLE_CHARS + 1)


def column(value: object, key: str) -> list[int]:
    """Read a number for each size of table. A single number stands for all sizes."""
    items = value if isinstance(value, list | tuple) else [value] * len(TABLE_SIZES)
    return [number(item, key) for item in items]


def write_column(numbers: Sequence[int]) -> object:
    return numbers[0] if len(set(numbers)) == 1 else numbers


def ranks(value: object, key: str) -> list[int]:
    found = set()
    for item in value if isinstance(value, list | tuple) else [value]:
        if not (rank := parse_rank(str(item))):
            raise RulesError(misreadings.NotARank(key, clean(repr(item), 20)))
        found.add(rank)
    return sorted(found)


def points(value: object, key: str) -> dict[str, int]:
    stated = table(value, ("ace", "low_ace", "court", "wild", *RANK_NAMES[1:]), "[points]")
    return {name: number(n, misreadings.PointsFor(name)) for name, n in stated.items()}
