"""The commands with which the opener changes a table before its first deal."""

from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import Player as Seated
from p2p_rummy.peer import requests
from p2p_rummy.player.commands.declaration import Command, ask
from p2p_rummy.player.player import Player
from p2p_rummy.player.questions.question import choice
from p2p_rummy.text import ordinal, same_name


def has_opened_the_lobby(player: Player) -> bool:
    return bool(player.snapshot.roster and player.snapshot.seat == 1)


def _others(player: Player) -> dict[str, Seated]:
    """Return those who have sat down at the opener's table, by the numbers of their seats."""
    roster = player.snapshot.roster
    if not roster or not has_opened_the_lobby(player):
        raise RummyError("Only the table's opener can do that, and only in the lobby.")
    return {str(seat): other for seat, other in enumerate(roster.charter.players[1:], 2)}


def _named(others: dict[str, Seated], name: str) -> Seated | None:
    return others.get(name) or next((p for p in others.values() if same_name(p.name, name)), None)


@Command("change", "change the table: its rules, its bots or its seats", when=has_opened_the_lobby)
def _change(player: Player, what: str) -> None:
    others = _others(player)
    if what.lower() == "rules":
        player.wanted_pages.append("rules form")
        return
    choices = [choice("The rules…", "change rules"), choice("Add a bot", "addbot")]
    choices += [choice("Who sits where…", "seat")] * (len(others) > 1)
    choices += [choice("Send away…", "kick")] * bool(others)
    ask(
        player, "CHANGE THE TABLE", "After a change, everyone is asked to be ready again.", *choices
    )


@Command("seat", "move someone to another seat: seat Ann 2", (), (), when=has_opened_the_lobby)
def _seat(player: Player, rest: str) -> None:
    others = _others(player)
    name, _, number = rest.rpartition(" ")
    if (moved := _named(others, name)) and number in others:
        player.request(requests.MoveToSeat(moved.key, int(number)))
    elif moved := _named(others, rest):
        own = next(seat for seat, other in others.items() if other is moved)
        seats = (choice(ordinal(int(to)), f"seat {own} {to}") for to in others if to != own)
        ask(player, "WHICH SEAT?", f"You are 1st. Where should {moved.name} sit?", *seats)
    else:
        names = (choice(other.name, f"seat {seat}") for seat, other in others.items())
        ask(player, "WHO SITS WHERE", "Who should move to another seat?", *names)


@Command("kick", "send someone away: kick Bo", (), (), when=has_opened_the_lobby)
def _kick(player: Player, name: str) -> None:
    others = _others(player)
    if named := _named(others, name):
        player.request(
            requests.RemoveBot(named.key) if named.bot else requests.SendAway(named.link)
        )
    else:
        names = (choice(other.name, f"kick {seat}") for seat, other in others.items())
        ask(player, "SEND AWAY", "Who should leave this table?", *names)


@Command("dontwait", any_time=True)
def _do_not_wait(player: Player, _: str) -> None:
    _others(player)
    player.request(requests.ExpectNobody())
