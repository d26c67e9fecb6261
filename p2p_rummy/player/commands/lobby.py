"""The commands with which the opener changes a table before its first deal."""

from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Player as Seated
from p2p_rummy.peer import requests
from p2p_rummy.player.commands.declaration import Command, ask
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.questions.question import Choice, choice
from p2p_rummy.text import same_name
from p2p_rummy.words.messages import say, say_as

_SEATS = {
    2: say_as("a seat at the table", "2nd"),
    3: say_as("a seat at the table", "3rd"),
    4: say_as("a seat at the table", "4th"),
    5: say_as("a seat at the table", "5th"),
    6: say_as("a seat at the table", "6th"),
    7: say_as("a seat at the table", "7th"),
    8: say_as("a seat at the table", "8th"),
}


def has_opened_the_lobby(player: LocalPlayer) -> bool:
    return bool(player.snapshot.roster and player.snapshot.seat == 1)


def _others(player: LocalPlayer) -> dict[int, Seated]:
    """Return those who have sat down at the opener's table, by the numbers of their seats."""
    roster = player.snapshot.roster
    if not roster or not has_opened_the_lobby(player):
        raise RummyError(say("Only the table's opener can do that, and only in the lobby."))
    return dict(enumerate(roster.charter.players[1:], 2))


def _mark(other: Seated) -> str:
    """Name a player for a button. By the time of the tap, their seat may be another's."""
    return other.key[:4].hex()


def _buttons(word: str, others: dict[int, Seated]) -> list[Choice]:
    return [choice(other.spelt, f"{word} {_mark(other)}") for other in others.values()]


def _named(others: dict[int, Seated], name: str) -> Seated | None:
    for seat, other in others.items():
        if name in (str(seat), _mark(other)) or same_name(other.name, name):
            return other
    return None


@Command(
    "change",
    say_as("command help", "change the table: its rules, its bots or its seats"),
    when=has_opened_the_lobby,
)
def _change(player: LocalPlayer, what: str) -> None:
    others = _others(player)
    if what.lower() == "rules":
        player.wanted_pages.append("rules form")
        return
    choices = [
        choice(say("The rules…"), "change rules"),  # no words
        choice(say("Add a bot"), "addbot"),
    ]
    choices += [choice(say("Who sits where…"), "seat")] * (len(others) > 1)
    choices += [choice(say("Send away…"), "kick")] * bool(others)
    ask(
        player,
        say("CHANGE THE TABLE"),
        say("After a change, everyone is asked to be ready again."),
        *choices,
    )


@Command(
    "seat",
    say_as("command help", "move someone to another seat: seat Ann 2"),
    (),
    (),
    when=has_opened_the_lobby,
)
def _seat(player: LocalPlayer, rest: str) -> None:
    others = _others(player)
    name, _, number = rest.rpartition(" ")
    if (moved := _named(others, name)) and number in map(str, others):
        player.request(requests.MoveToSeat(moved.key, int(number)))
    elif moved := _named(others, rest):
        free = (to for to, other in others.items() if other is not moved)
        seats = (choice(_SEATS[to], f"seat {_mark(moved)} {to}") for to in free)  # no words
        ask(
            player,
            say("WHICH SEAT?"),
            say("You are 1st. Where should {name} sit?", name=moved.spelt),
            *seats,
        )
    else:
        names = _buttons("seat", others)
        ask(player, say("WHO SITS WHERE"), say("Who should move to another seat?"), *names)


@Command(
    "kick", say_as("command help", "send someone away: kick Bo"), (), (), when=has_opened_the_lobby
)
def _kick(player: LocalPlayer, name: str) -> None:
    others = _others(player)
    if named := _named(others, name):
        player.request(
            requests.RemoveBot(named.key) if named.bot else requests.SendAway(named.link)
        )
    else:
        names = _buttons("kick", others)
        ask(player, say("SEND AWAY"), say("Who should leave this table?"), *names)


@Command("dontwait", any_time=True)
def _do_not_wait(player: LocalPlayer, _: str) -> None:
    _others(player)
    player.request(requests.ExpectNobody())
