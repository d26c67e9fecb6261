"""The declaration of a house rule, and the reading, checks and version that follow from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, get_args

from msgspec import NODEFAULT, Struct, structs

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.games.game import Game
from p2p_rummy.rules.house import values


@dataclass(frozen=True, eq=False)
class HouseRule:
    """Annotates a field, whose name is the key and whose type gives the values.

    A key of version 1 is always encoded, so its default stands here. A later key has its default
    on the field, which leaves it out of the encoding.
    """

    span: tuple[int, int] | None = None  # of each number
    default: object = NODEFAULT
    says: Callable[[Any], str] | None = None  # its sentence, from the rules or deal that has it
    under: str = ""  # the heading that gains that sentence, if no paragraph has a place for it
    note: str = ""  # in the TOML, where {span} is the range. Choices are listed unasked
    only_in: type[Game] | None = None
    or_with: str = ""  # a switch that gives it meaning in the other games too
    since: int = 1  # the first protocol version with this key
    later: Mapping[object, int] = field(default_factory=dict)  # values that came after the key
    reads: Callable[[object, str], object] | None = None  # if its type doesn't say how
    writes: Callable[[Any], object] = lambda value: value
    choices: tuple[str, ...] = ()  # filled in from the type

    def read(self, value: object, key: str) -> object:
        if self.reads:
            return self.reads(value, key)
        if self.choices and not (self.span and str(value).strip().isdigit()):
            return values.choice(value, key, self.choices)
        return values.number(value, key) if self.span else values.boolean(value, key)

    def has_meaning(self, game: type[Game], settings: Mapping[str, object]) -> bool:
        return self.only_in in (None, game) or bool(settings.get(self.or_with))


class Declared(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A record whose every field is a house rule."""

    def __post_init__(self) -> None:
        # msgspec omits a default only if it is the very same object. An equal one would give
        # these rules a second encoding.
        for key, rule in declared(type(self)).items():
            if getattr(self, key) == rule.default:
                structs.force_setattr(self, key, rule.default)

    def check_ranges(self) -> None:
        for key, rule in declared(type(self)).items():
            if rule.span:
                (low, high), value = rule.span, getattr(self, key)
                for number in value if isinstance(value, Iterable) else (value,):
                    if isinstance(number, int) and not low <= number <= high:
                        raise RulesError(f"{key} must be from {low} to {high}, not {number}.")

    def meaningful(self, game: Game) -> dict[str, HouseRule]:
        settings, rules = structs.asdict(self), declared(type(self)).items()
        return {key: rule for key, rule in rules if rule.has_meaning(type(game), settings)}

    def changed(self) -> dict[str, HouseRule]:
        """The keys that don't have their default."""
        rules = declared(type(self)).items()
        return {key: rule for key, rule in rules if getattr(self, key) != rule.default}

    @property
    def first_version(self) -> int:
        rules = self.changed().items()
        return max(rule.later.get(getattr(self, key), rule.since) for key, rule in rules)


@cache
def declared(record: type[Declared]) -> dict[str, HouseRule]:
    """By key, each with what its field states."""
    rules = {}
    for item in structs.fields(record):
        kind, rule = get_args(item.type)
        default = rule.default if item.required else item.default
        rules[item.name] = replace(rule, default=default, choices=_choices(kind))
    return rules


def _choices(kind: object) -> tuple[str, ...]:
    return (kind,) if isinstance(kind, str) else sum(map(_choices, get_args(kind)), ())


def defaults(record: type[Declared]) -> dict[str, Any]:
    rules = declared(record).items()
    return {key: rule.default for key, rule in rules if rule.default is not NODEFAULT}
