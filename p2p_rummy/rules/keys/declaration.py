"""The declaration of a house rule, and the reading, checks and version that follow from it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, get_args

from msgspec import NODEFAULT, Struct, structs

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.keys import values
from p2p_rummy.rules.keys.flaws import OutOfRange


@dataclass(frozen=True, eq=False)
class HouseRule:
    """A house rule annotates a field, whose name is the key and whose type gives the values.

    A key of version 1 is always encoded, so its default stands here. A later key has its default on
    the field, so that the key is left out of the encoding while it has that value.

    Its question, its answers and its sentence are in `words/house/`, under the same key.
    """

    span: tuple[int, int] | None = None  # Each number in the value must be in this range.
    default: object = NODEFAULT
    after: str = ""  # A game's own key follows this shared one in the form and in a file.
    needs: str = ""  # The rule makes a difference only if this property of the rules is true.

    # The values that the form steps through, as a file states them. A flag or a choice of words
    # offers all that it has, unless it says otherwise.
    offers: tuple[Any, ...] = ()
    common: bool = False  # A common rule is asked on the first page.

    # A reader is needed only if the field's type doesn't show how to read the value from a file.
    reads: Callable[[object, str], object] | None = None
    writes: Callable[[Any], object] = lambda value: value
    choices: tuple[str, ...] = ()  # Filled in from the type

    since: int = 1  # The first protocol version with the key
    # The first version of each value that was added after the key
    later: Mapping[object, int] = field(default_factory=dict)
    # A strict key is refused in a game where it has no meaning, even if it is a key of version 1.
    strict: bool = False

    def read(self, value: object, key: str) -> object:
        if self.reads:
            return self.reads(value, key)
        if self.choices and not (self.span and values.is_number(value)):
            return values.choice(value, key, self.choices, self.span)
        return values.number(value, key) if self.span else values.boolean(value, key)

    def without(self, unused: Collection[object]) -> "HouseRule":
        """Return the rule for a game in which these of its values have no meaning."""
        offers = tuple(value for value in self.offers if value not in unused)
        choices = tuple(choice for choice in self.choices if choice not in unused)
        return replace(self, offers=offers, choices=choices)

    def version_of(self, value: object) -> int:
        """Return the first protocol version in which the key can have this value."""
        return self.later.get(value, self.since)

    def matters_in(self, rules: object) -> bool:
        return not self.needs or bool(getattr(rules, self.needs))


class Declared(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Every field of this record is a house rule."""

    def __post_init__(self) -> None:
        # msgspec omits a default only if it is the very same object. An equal one would give
        # these rules a second encoding.
        for key, rule in declared(type(self)).items():
            if getattr(self, key) == rule.default:
                structs.force_setattr(self, key, rule.default)

    def check_ranges(self, deal: int = 0) -> None:
        for key, rule in declared(type(self)).items():
            if rule.span:
                (low, high), value = rule.span, getattr(self, key)
                for number in value if isinstance(value, Iterable) else (value,):
                    if isinstance(number, int) and not low <= number <= high:
                        raise RulesError(OutOfRange(key, low, high, number, deal))

    def changed(self) -> dict[str, HouseRule]:
        """Return the keys that don't have their default."""
        rules = declared(type(self)).items()
        return {key: rule for key, rule in rules if getattr(self, key) != rule.default}

    @property
    def first_version(self) -> int:
        rules = self.changed().items()
        return max(rule.version_of(getattr(self, key)) for key, rule in rules)


@cache
def declared(record: type[Declared]) -> dict[str, HouseRule]:
    """Return the record's house rules by key, each completed with what its field states."""
    rules = {}
    for item in structs.fields(record):
        kind, rule = get_args(item.type)
        default = rule.default if item.required else item.default
        choices = _choices(kind)
        offers = rule.offers or ((True, False) if kind is bool else choices)
        rules[item.name] = replace(rule, default=default, choices=choices, offers=offers)
    place = {key: at for at, key in enumerate(rules)}
    return dict(sorted(rules.items(), key=lambda item: place[item[1].after or item[0]]))


def _choices(kind: object) -> tuple[str, ...]:
    return (kind,) if isinstance(kind, str) else sum(map(_choices, get_args(kind)), ())


def defaults(record: type[Declared]) -> dict[str, Any]:
    rules = declared(record).items()
    return {key: rule.default for key, rule in rules if rule.default is not NODEFAULT}
