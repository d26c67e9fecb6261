"""Asking the person's name."""

from collections.abc import Sequence

from p2p_rummy.player.evening.chooser import Prompt
from p2p_rummy.player.front import Front
from p2p_rummy.text import MAX_NAME_CHARS, typed_name
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, sentences

WHAT_NAME = say("What should the others call you?")
_WELCOME = sentences(say("Welcome!"), WHAT_NAME)


async def ask_name(
    front: Front, why: Part = _WELCOME, otherwise: str = "", notes: Sequence[Part] = ()
) -> str:
    """Ask until the person types a valid name, and return it.

    Going back returns `otherwise`. If that is empty, there is no way back.
    """
    while True:
        prompt = Prompt(say("Your name"), why, notes=lambda: notes)
        prompt.can_go_back = bool(otherwise)
        if (typed := await prompt.read(front)) is None:
            return otherwise
        if name := typed_name(typed):
            return name
        why = sentences(
            say("A name has 1 to {most} characters.", most=MAX_NAME_CHARS),
            WHAT_NAME,
            front.manners.is_typed_at and say("To leave, press Ctrl-C."),
        )


async def remember_name(front: Front, otherwise: str = "") -> str:
    name = await ask_name(front, otherwise=otherwise)
    front.preferences.change(name=name)
    return name
