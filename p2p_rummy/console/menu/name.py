"""Asking the person's name."""

from p2p_rummy.console.front.front import Front
from p2p_rummy.console.menu.chooser import BACK, Chooser, Quit
from p2p_rummy.text import MAX_NAME_CHARS, clean


async def ask_name(front: Front, why: str = "Welcome! What should the others call you?") -> str:
    while True:
        name = clean(await Chooser("Your name", why, typed=True).ask(front))
        if name == BACK:
            raise Quit
        if 0 < len(name) <= MAX_NAME_CHARS:
            return name
        why = f"A name has 1 to {MAX_NAME_CHARS} characters. What should the others call you?"


async def remember_name(front: Front) -> str:
    name = await ask_name(front)
    front.preferences.change(name=name)
    return name
