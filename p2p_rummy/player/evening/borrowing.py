"""Asking for a lent seat, as the guest sees it."""

from collections.abc import Awaitable, Callable

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.evening.name import ask_name
from p2p_rummy.player.front import Front


async def borrow(
    front: Front, lender: Callable[[], str], ask: Callable[[str], Awaitable[None]]
) -> None:
    """Tell the guest what they would trust, and ask for a seat until they have one.

    `ask` is given the guest's name. It returns on a yes, and otherwise raises RummyError.
    """
    news = "Welcome!"
    while True:
        owner = lender() or "the owner"
        notes = [
            f"You will play on {owner}'s computer. It holds your keys, and could read your cards.",
            "This page is not encrypted, so someone who can read this Wi-Fi's traffic could too.",
        ]
        name = await ask_name(front, f"{news} What should the others call you?", notes=notes)
        text = f"Waiting for {owner} to say yes on their computer."
        waiting = Chooser("One moment", text, [Row(BACK, "Change my name", None)].copy)
        try:
            if (await waiting.ask_during(front, ask(name)))[0] != BACK:
                return
        except RummyError as error:
            news = str(error)
