"""Reading house rules from a TOML file, or by the name of a preset."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from p2p_rummy.errors import RulesError
from p2p_rummy.log.reader import MAX_NESTING
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.house.build import house_rules, preset, preset_called
from p2p_rummy.rules.keys.misreadings import InFile
from p2p_rummy.rules.keys.values import parse_toml
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.files import StorageError, read_small
from p2p_rummy.text import clean, nearest
from p2p_rummy.words.messages import Sentences, all_of, say, sentences

MAX_RULES_BYTES = 64 * 1024
# A line may have this many dots. The parser's memory grows as the square of the dots in a key.
_MAX_DOTS = 1000


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    try:
        return _parse_shallow(text_of(read_small(path, limit)))
    except StorageError as error:
        raise RulesError(error.fact) from None
    except RulesError as error:
        raise in_file(path, error) from None


def text_of(data: bytes) -> str:
    """Read UTF-8, or UTF-16 by its mark, which is what `>` writes in Windows PowerShell."""
    import webencodings  # type: ignore[import-untyped]  # Most evenings need no file.

    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError:
        raise RulesError(
            say("It isn't saved as UTF-8. Open it in an editor, and save it with that encoding.")
        ) from None


def in_file(path: Path, error: RulesError) -> RulesError:
    return RulesError(InFile(clean(str(path)), error.fact))


def _parse_shallow(text: str) -> dict[str, Any]:
    """Parse TOML, and refuse it if it nests too deeply.

    The parser itself lets dotted keys nest a value deeper than Python can show it.
    """
    too_deep = RulesError(
        say(
            "It nests deeper than the limit of {limit}. Write one setting a line, such as: aces = "
            '"low"',
            limit=MAX_NESTING,
        )
    )
    if any(line.count(".") > _MAX_DOTS for line in text.split("\n")):
        raise too_deep
    table = parse_toml(text)
    level: list[Any] = [table]
    for _ in range(MAX_NESTING):
        groups = (value.values() if isinstance(value, dict) else value for value in level)
        level = [inner for group in groups for inner in group if isinstance(inner, dict | list)]
    if level:
        raise too_deep
    return table


def load_rules(source: str | os.PathLike[str]) -> Rules:
    """Return the rules of a preset such as "contract", or the house rules in a TOML file.

    Raises a ValueError that names the cause if they can't be read or can't be played.
    """
    if isinstance(source, str):
        if not _is_preset_or_file(source):
            raise RulesError(unknown_rules(source))
        name = preset_called(source)
        if name and (has_always_meant_a_preset(source) or not os.path.isfile(source)):
            return preset(name)
    path = Path(os.path.expanduser(source))
    table = read_toml(path, MAX_RULES_BYTES)
    try:
        return house_rules(table)
    except RulesError as error:
        raise in_file(path, error) from None


def has_always_meant_a_preset(source: str) -> bool:
    """Tell whether the name is that of a preset of version 1.

    A file or saved rules may have had the name of a later preset first, and must go on working.
    """
    name = source.strip().lower()
    return name in PRESETS and PRESETS[name].presets[name].since == 1


def _is_preset_or_file(source: str) -> bool:
    return bool(preset_called(source)) or os.path.exists(os.path.expanduser(source))


def unknown_rules(source: str, saved: Sequence[str] = ()) -> Sentences:
    names = {name.lower(): name for name in (*PRESETS, *saved)}
    guess = nearest(source.strip().lower()[:80], names, 0.6)
    return sentences(
        say("There is no preset or file called '{name}'.", name=clean(source)),
        say("Did you mean '{name}'?", name=names[guess])
        if guess
        else say("There are {names}.", names=all_of(names.values())),
    )
