"""Asking the person's name."""

from collections.abc import Sequence

from p2p_rummy.player.evening.chooser import Prompt
from p2p_rummy.player.front import Front
from p2p_rummy.text import MAX_NAME_CHARS, typed_name

_WELCOME = "Welcome! What should the others call you?"


async def ask_name(
    front: Front, why: str = _WELCOME, otherwise: str = "", notes: Sequence[str] = ()
) -> str:
    """Ask until the person types a valid name, and return it.

    Going back returns `otherwise`. If that is empty, there is no way back.
    """
    while True:
        prompt = Prompt("Your name", why, notes=lambda: notes)
        prompt.can_go_back = bool(otherwise)
        if (typed := await prompt.read(front)) is None:
            return otherwise
        if name := typed_name(typed):
            return name
        why = f"A name has 1 to {MAX_NAME_CHARS} characters. What should the others call you?"
        why += " To leave, press Ctrl-C." if front.manners.is_typed_at else ""


async def remember_name(front: Front, otherwise: str = "") -> str:
    name = await ask_name(front, otherwise=otherwise)
    front.preferences.change(name=name)
    return name
