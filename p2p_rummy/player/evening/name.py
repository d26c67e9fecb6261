"""Asking the person's name."""

from p2p_rummy.player.evening.chooser import BACK, Chooser
from p2p_rummy.player.front import Front
from p2p_rummy.text import MAX_NAME_CHARS, clean

_WELCOME = "Welcome! What should the others call you?"


async def ask_name(front: Front, why: str = _WELCOME, otherwise: str = "") -> str:
    """Ask until the person types a valid name, and return it.

    Going back returns `otherwise`. If that is empty, the question is asked again.
    """
    while True:
        name = clean(await Chooser("Your name", why, typed=True).ask(front))
        if name.lower() == BACK and otherwise:
            return otherwise
        if name.lower() != BACK and 0 < len(name) <= MAX_NAME_CHARS:
            return name
        why = (
            f"A name has 1 to {MAX_NAME_CHARS} characters. What should the others call you? "
            "To leave, type quit."
        )


async def remember_name(front: Front, otherwise: str = "") -> str:
    name = await ask_name(front, otherwise=otherwise)
    front.preferences.change(name=name)
    return name
