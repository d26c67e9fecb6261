"""Asking for a lent seat, as the guest sees it."""

from collections.abc import Awaitable, Callable

from p2p_rummy.errors import RummyError
from p2p_rummy.player.evening.chooser import BACK, Chooser, Row
from p2p_rummy.player.evening.name import ask_name
from p2p_rummy.player.front import Front


class NameTaken(RummyError):
    def __init__(self, name: str) -> None:
        super().__init__(f"The name {name} is taken on this computer.")


async def borrow(
    front: Front,
    lender: Callable[[], str],
    has_a_seat: Callable[[str], bool],
    ask: Callable[[str], Awaitable[None]],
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
            if has_a_seat(name) and not await _is_the_same_person(front, name):
                raise NameTaken(name)
            if (await waiting.ask_during(front, ask(name)))[0] != BACK:
                return
        except RummyError as error:
            news = str(error)


async def _is_the_same_person(front: Front, name: str) -> bool:
    text = f"Someone called {name} has played on this computer. Was that you?"
    rows = [Row("yes", "Yes, that is me", None), Row(BACK, "No, I am someone else", None)]
    return await Chooser("Have we met?", text, rows.copy).ask(front) == "yes"
