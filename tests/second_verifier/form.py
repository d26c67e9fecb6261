"""Canonical JSON and the shape of each kind of line: sections 1 and 2 of protocol.md.

Of `rules`, only `packs` and `jokers` are looked at, since protocol.md leaves the rest to the
rules manual.
"""

import base64
import json
import re
from collections.abc import Callable
from typing import Any

Item = dict[str, Any]
Shape = Callable[[Any], bool]

_BARRED_FROM_NAMES = re.compile(
    r"[\x00-\x1f\x7f-\xa0\xad\u061c\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufe00-\ufe0f\ufeff\ufff9-\ufffb\U000e0000-\U000e01ef]"
)


def canonical(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()


def unpack(text: Any) -> bytes:
    if not isinstance(text, str):
        raise ValueError("bytes must be a string")
    data = base64.b64decode(text, validate=True)
    # Python takes unused bits that are not zero, which would give one value several spellings.
    if base64.b64encode(data).decode() != text:
        raise ValueError("not canonical base64")
    return data


def _without_duplicates(pairs: list[tuple[str, Any]]) -> Item:
    if len(dict(pairs)) != len(pairs):
        raise ValueError("a duplicate key")
    return dict(pairs)


def _plain(value: Any, depth: int = 1) -> bool:
    if isinstance(value, dict | list):
        inner = [*value, *value.values()] if isinstance(value, dict) else value
        return depth <= 16 and all(_plain(each, depth + 1) for each in inner)
    if isinstance(value, str):
        return not re.search(r"[\x00-\x1f\ud800-\udfff]", value)
    return _boolean(value) or _integer(value)


def parse(line: str) -> Item:
    try:
        value = json.loads(line, object_pairs_hook=_without_duplicates)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    if not isinstance(value, dict) or not _plain(value):
        raise ValueError("not an object with a canonical form")
    return value


def _boolean(value: Any) -> bool:
    return isinstance(value, bool)


def _integer(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**53


def _printable(value: Any) -> bool:
    return isinstance(value, str) and value.isascii() and value.isprintable()


def _one_of(*options: Any) -> Shape:
    return lambda value: type(value) is type(options[0]) and value in options


def _bytes(size: int | None = None) -> Shape:
    return lambda value: size in (len(unpack(value)), None)


def _list(shape: Shape, least: int = 0, most: int = 2**53) -> Shape:
    return lambda value: (
        isinstance(value, list) and least <= len(value) <= most and all(map(shape, value))
    )


def _object(**shapes: Shape) -> Shape:
    return lambda value: (
        isinstance(value, dict)
        and value.keys() == shapes.keys()
        and all(shape(value[key]) for key, shape in shapes.items())
    )


def _name(longest: int) -> Shape:
    return lambda value: (
        isinstance(value, str)
        and 1 <= len(value) <= longest
        and value == value.strip(" ")
        and not _BARRED_FROM_NAMES.search(value)
    )


def _body(value: Any) -> bool:
    return isinstance(value, dict) and all(
        _printable(key) and (_printable(each) or _integer(each) or _list(_integer)(each))
        for key, each in value.items()
    )


def _rules(value: Any) -> bool:
    seven = _list(_integer, 7, 7)
    return isinstance(value, dict) and seven(value.get("packs")) and seven(value.get("jokers"))


_PLAYER = _object(name=_name(32), key=_bytes(32), link=_bytes(32), bot=_boolean)
_CHARTER = _object(
    version=_one_of(1),
    name=_name(48),
    rules=_rules,
    hands=lambda value: _integer(value) and 1 <= value <= 1000,
    private=_boolean,
    players=_list(_PLAYER, 2, 8),
)
_DEPARTURE = _object(
    seat=_integer, why=_one_of("absent", "left", "cheated"), evidence=_list(_bytes())
)
_PLACE = {"step": _integer, "prev": _bytes(32)}
_SIGNED = {"seat": _integer, "sig": _bytes(64)}
_KINDS = {
    "header": {
        "format": _one_of("p2p-rummy-log"),
        "version": _one_of(1),
        "charter": _CHARTER,
        "signatures": _list(_bytes(64)),
    },
    "entry": {**_PLACE, **_SIGNED, "body": _body},
    "vote": {**_PLACE, **_SIGNED, "ballot": _bytes(32), "yes": _boolean},
    "goodbye": {**_SIGNED, "step": _integer},
    "ballot": {**_PLACE, "attempt": _integer, "out": _list(_DEPARTURE, 1)},
}


def read_item(line: str, *kinds: str) -> Item:
    """Raises ValueError unless the line is a well-formed item of one of these kinds."""
    item = parse(line)
    kind = item.get("kind")
    if kind not in kinds or not _object(kind=_one_of(kind), **_KINDS[kind])(item):
        raise ValueError(f"not a well-formed {' or '.join(kinds)}")
    if "sig" in item and len(canonical({**item, "sig": ""})) > 65536:
        raise ValueError("a signed item is too long")
    return item
