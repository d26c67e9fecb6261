"""A rule set as the settings of a file, which is the reverse of `build`."""

from typing import Any

from p2p_rummy.rules.cards import RANK_NAMES, Card
from p2p_rummy.rules.catalogue import game_of, meaningful
from p2p_rummy.rules.house.build import preset
from p2p_rummy.rules.ruleset import Rules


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
