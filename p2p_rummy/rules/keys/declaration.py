"""The declaration of a house rule, and the reading, checks and version that follow from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, NamedTuple, get_args

from msgspec import NODEFAULT, Struct, structs

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.keys import values


class Statement(NamedTuple):
    """A sentence about the rules comes with the facts that it states, by which it is compared."""

    facts: object
    text: str


@dataclass(frozen=True, eq=False)
class HouseRule:
    """This annotates a field, whose name is the key and whose type gives the values.

    A key of version 1 is always encoded, so its default stands here. A later key has its default
    on the field, which leaves it out of the encoding.
    """

    span: tuple[int, int] | None = None  # Each of its numbers must be in this range.
    default: object = NODEFAULT
    after: str = ""  # A game's own key follows this shared one in the form and in a file.
    needs: str = ""  # It makes a difference only if this property of the rules is true.

    # These put it in words.
    says: Callable[[Any], str] | None = None  # It is given the rules, or the deal that has the key.
    told_with: str = ""  # The sentence of that other key covers this one too.
    under: str = ""  # This heading gains the sentence, if no paragraph has a place for it.

    # These make its row in the form.
    asks: str = ""
    offers: Mapping[Any, str] = field(default_factory=dict)  # Each value has its answer.
    answers: Mapping[Any, tuple[str, str]] = field(default_factory=dict)  # or both that and `says`
    common: bool = False  # It is on the first page.

    # These read it from a file, and write it.
    reads: Callable[[object, str], object] | None = None  # It is needed if the type can't say how.
    writes: Callable[[Any], object] = lambda value: value
    note: str = ""  # It is the line's comment, with {span} for the range. Choices need none.
    choices: tuple[str, ...] = ()  # These are filled in from the type.

    # These say which programs can play it.
    since: int = 1  # This is the first protocol version with the key.
    later: Mapping[object, int] = field(default_factory=dict)  # These values came in later ones.
    strict: bool = False  # Even version 1 refused a charter that sets it in another game.

    def read(self, value: object, key: str) -> object:
        if self.reads:
            return self.reads(value, key)
        if self.choices and not (self.span and values.is_number(value)):
            return values.choice(value, key, self.choices, self.span)
        return values.number(value, key) if self.span else values.boolean(value, key)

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

    def check_ranges(self) -> None:
        for key, rule in declared(type(self)).items():
            if rule.span:
                (low, high), value = rule.span, getattr(self, key)
                for number in value if isinstance(value, Iterable) else (value,):
                    if isinstance(number, int) and not low <= number <= high:
                        raise RulesError(f"{key} must be from {low} to {high}, not {number}.")

    def changed(self) -> dict[str, HouseRule]:
        """Return the keys that don't have their default."""
        rules = declared(type(self)).items()
        return {key: rule for key, rule in rules if getattr(self, key) != rule.default}

    @property
    def first_version(self) -> int:
        rules = self.changed().items()
        return max(rule.later.get(getattr(self, key), rule.since) for key, rule in rules)


def numbers(*offered: int, **named: int) -> dict[object, str]:
    """Make the offers for a number. A keyword is a word for one, as in numbers(1, no_limit=0)."""
    words = {number: word.replace("_", " ") for word, number in named.items()}
    return {number: words.get(number, str(number)) for number in sorted((*offered, *words))}


def yes_or_no(yes: str, no: str) -> dict[object, tuple[str, str]]:
    return {True: ("yes", yes), False: ("no", no)}


@cache
def declared(record: type[Declared]) -> dict[str, HouseRule]:
    """Return the record's house rules by key, each completed with what its field states."""
    rules = {}
    for item in structs.fields(record):
        kind, rule = get_args(item.type)
        default = rule.default if item.required else item.default
        if rule.answers:
            offers = {value: label for value, (label, _) in rule.answers.items()}
            rule = replace(rule, offers=offers, says=partial(_sentence, rule.answers, item.name))
        rules[item.name] = replace(rule, default=default, choices=_choices(kind))
    place = {key: at for at, key in enumerate(rules)}
    return dict(sorted(rules.items(), key=lambda item: place[item[1].after or item[0]]))


def _sentence(answers: Mapping[Any, tuple[str, str]], key: str, record: Declared) -> str:
    return answers[getattr(record, key)][1]


def _choices(kind: object) -> tuple[str, ...]:
    return (kind,) if isinstance(kind, str) else sum(map(_choices, get_args(kind)), ())


def defaults(record: type[Declared]) -> dict[str, Any]:
    rules = declared(record).items()
    return {key: rule.default for key, rule in rules if rule.default is not NODEFAULT}
