"""House rules from a file."""

import os
from pathlib import Path
from typing import Any

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.house.build import PRESETS, house_rules, preset
from p2p_rummy.rules.house.values import parse_toml
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.store.files import StorageError, read_small
from p2p_rummy.text import clean, decode_saved, listing, nearest

MAX_RULES_BYTES = 64 * 1024


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    try:
        return parse_toml(decode_saved(read_small(path, limit)))
    except StorageError as error:
        raise RulesError(str(error)) from None
    except RulesError as error:
        raise RulesError(f"{clean(str(path))}: {error}") from None


def load_rules(source: str | os.PathLike[str]) -> Rules:
    """The preset "basic", "contract" or "classic", or the house rules in a TOML file.

    Raises a ValueError that names the cause if they can't be read or can't be played.
    """
    if isinstance(source, str):
        if (name := source.strip().lower()) in PRESETS:
            return preset(name)
        if not os.path.exists(os.path.expanduser(source)):
            guess = nearest(name, PRESETS, 0.6)
            advice = f"Did you mean '{guess}'?" if guess else f"The presets are {listing(PRESETS)}."
            raise RulesError(f"There is no preset or file called '{clean(source)}'. {advice}")
    path = Path(os.path.expanduser(source))
    table = read_toml(path, MAX_RULES_BYTES)
    try:
        return house_rules(table)
    except RulesError as error:
        raise RulesError(f"{clean(str(path))}: {error}") from None
