"""Words for the claims that are about a seat. Bots know seats by number, and readers by name."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from p2p_rummy.bots.coach.claims import Claim
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say
from p2p_rummy.words.wording import words_for

C = TypeVar("C", bound=Claim)
Namer = Callable[[int], Part]

_NAMING: dict[type[Claim], Callable[[Any, Namer], Part]] = {}


def by_number(seat: int) -> Part:
    return say("seat {number}", number=seat)


def naming(kind: type[C]) -> Callable[[Callable[[C, Namer], Part]], None]:
    """Like `words_for`, but the decorated function is also told what the seats are called."""

    def register(word: Callable[[C, Namer], Part]) -> None:
        _NAMING[kind] = word
        words_for(kind)(lambda claim: word(claim, by_number))

    return register


def with_names(claim: Claim, name: Namer) -> Part:
    import_module(f"p2p_rummy.words.{claim.worded_in}")
    return word(claim, name) if (word := _NAMING.get(type(claim))) else claim
