"""What is said about one house rule."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from p2p_rummy.words.house.form import OwnPages
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import Message, say, say_as

YES, NO = say("yes"), say("no")
NO_LIMIT, NO_BONUS = say("no limit"), say_as("bonus", "none")


class Offered(NamedTuple):
    """An answer that the form offers."""

    label: Part  # In the form
    sentence: Part = ""  # In the rules, when the key has this value


class RuleWords(NamedTuple):
    """A rule's sentence comes from its answer or from `says`.

    One that takes several keys to write is in `sentences.py`, or among its game's words.
    """

    asks: Part = ""
    answers: Mapping[Any, Offered] = {}  # A number that is shown as itself needs none.
    says: Callable[[Any], Part] | None = None  # Given the rules
    told_with: str = ""  # The sentence of that other key covers this one too.
    under: Message | None = None  # The heading for the sentence, if no paragraph has a place for it
    # The comment on its line in a file, or a function from its range to that. Without one, its
    # choices are listed there.
    note: Message | Callable[[Message], Message] | None = None
    pages: Callable[[dict[str, Any]], OwnPages] | None = None  # For a key that one row can't edit

    def labels(self, offers: Iterable[Any]) -> dict[Any, Part]:
        return {value: self.answers.get(value, Offered(str(value))).label for value in offers}

    def sentence(self, rules: object, key: str) -> Part:
        if self.says:
            return self.says(rules)
        return self.answers.get(getattr(rules, key), Offered("")).sentence


def yes_or_no(yes: Part = "", no: Part = "") -> dict[object, Offered]:
    return {True: Offered(YES, yes), False: Offered(NO, no)}


def just_the_range(span: Message) -> Message:
    return span
