"""The menu behind Esc. It offers only what this table can do, at this moment."""

from p2p_rummy.errors import RummyError
from p2p_rummy.player.commands.declaration import Command, ask, can_propose, is_in_game, own_game
from p2p_rummy.player.company.place import is_playing
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.questions.question import choice
from p2p_rummy.words.messages import say, say_as, sentences

_LOOKS = choice(say("Sort"), "sort"), choice(say("Score"), "score")
_PAGES = choice(say("Rules"), "rules"), choice(say("Settings"), "set"), choice(say("Help"), "help")
_AROUND_THE_TABLE = (
    choice(say("Keep these rules"), "keep"),
    choice(say("Trust…"), "trust"),
    choice(say("Lend seats to phones"), "lend"),
    choice(say("Details"), "details"),
)
_LEAVE = choice(say("Leave"), "quit")


@Command("menu")
def _menu(player: LocalPlayer, _: str) -> None:
    snapshot = player.snapshot
    is_on = snapshot.state and not snapshot.state.ended and not snapshot.paused
    text = say("This menu does not stop the game.") if is_on else say("What would you like to do?")
    if is_playing(snapshot):
        choices = [
            choice(say("Away"), "away"),
            choice(say("Stop…"), "stop"),
            _LEAVE,
            choice(say("More…"), "more"),
        ]
        away = say("If you choose Away, a bot plays your cards until you are back.")
    else:
        choices = [*_PAGES, *_AROUND_THE_TABLE, _LEAVE]
        away = None
    ask(player, say("MENU"), sentences(text, away), *_LOOKS, *choices)


@Command("stop", when=can_propose)
def _stop(player: LocalPlayer, _: str) -> None:
    own_game(player)
    choices = choice(say("For tonight"), "pause"), choice(say("End the game"), "end")
    text = say("Stop for tonight and go on another day, or end with the scores as they stand.")
    terms = None if player.snapshot.solo else say("All must agree.")
    ask(player, say("STOP"), sentences(text, terms), *choices, choice(say("Play on"), "playon"))


@Command("more", when=is_in_game)
def _more(player: LocalPlayer, _: str) -> None:
    is_muted = own_game(player).muted
    choices = (
        choice(say("Chat"), "say"),
        choice(say("Nudge"), "nudge"),
        choice(say("Add a bot"), "addbot"),
        choice(say("Sit out"), "sitout"),
        choice(say("Unmute watchers"), "unmute")
        if is_muted
        else choice(say("Mute watchers"), "mute"),
    )
    ask(
        player,
        say("MORE"),
        say("What would you like to do?"),
        *_PAGES,
        *choices,
        *_AROUND_THE_TABLE,
    )


@Command(
    "lend",
    say_as("command help", "lend seats to phones: show the code that a guest scans"),
    when=lambda p: p.manners.can_lend,
)
def _show_lending(player: LocalPlayer, _: str) -> None:
    if not player.manners.can_lend:
        raise RummyError(say("Only the owner of this computer can lend seats."))
    player.wanted_pages.append("lending")


@Command("back")
def _back(player: LocalPlayer, _: str) -> None:
    """Do nothing. Every command closes the open aside, and that is all that "back" is for."""
