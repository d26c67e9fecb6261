"""From a fact to its message."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, TypeVar

from msgspec import structs

from p2p_rummy.facts import Fact
from p2p_rummy.words.messages import Message

F = TypeVar("F", bound=Fact)

WORDINGS: dict[type[Fact], Message | Callable[[Any], object]] = {}


def plainly(messages: Mapping[type[Fact], Message]) -> None:
    """Give each of these kinds one sentence, whose values are the fact's fields of those names."""
    WORDINGS.update(messages)


def words_for(kind: type[F]) -> Callable[[Callable[[F], object]], None]:
    """Let the decorated function word a kind whose sentence depends on its values or its viewer."""
    return lambda word: WORDINGS.update({kind: word})


def worded(fact: Fact) -> object:
    if type(fact) not in WORDINGS:
        import_module(f"{__package__}.{fact.worded_in}")
    wording = WORDINGS[type(fact)]
    if isinstance(wording, Message):
        return structs.replace(wording, values=tuple(structs.asdict(fact).items()))
    return wording(fact)
