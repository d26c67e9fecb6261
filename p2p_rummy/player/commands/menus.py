"""The menu behind Esc. It offers only what this table can do, at this moment."""

from p2p_rummy.errors import RummyError
from p2p_rummy.player.commands.declaration import Command, ask, can_propose, is_in_game, own_game
from p2p_rummy.player.place import is_playing
from p2p_rummy.player.player import Player
from p2p_rummy.player.questions.question import choice

_LOOKS = choice("Sort", "sort"), choice("Score", "score")
_PAGES = choice("Rules", "rules"), choice("Settings", "set"), choice("Help", "help")
_AROUND_THE_TABLE = (
    choice("Keep these rules", "keep"),
    choice("Trust…", "trust"),
    choice("Lend seats to phones", "lend"),
    choice("Details", "details"),
)
_LEAVE = choice("Leave", "quit")


@Command("menu")
def _menu(player: Player, _: str) -> None:
    snapshot = player.snapshot
    is_on = snapshot.state and not snapshot.state.ended and not snapshot.paused
    text = "This menu does not stop the game." if is_on else "What would you like to do?"
    if is_playing(snapshot):
        choices = [choice("Away", "away"), choice("Stop…", "stop"), _LEAVE, choice("More…", "more")]
        text += " If you choose Away, a bot plays your cards until you are back."
    else:
        choices = [*_PAGES, *_AROUND_THE_TABLE, _LEAVE]
    ask(player, "MENU", text, *_LOOKS, *choices)


@Command("stop", when=can_propose)
def _stop(player: Player, _: str) -> None:
    own_game(player)
    choices = choice("For tonight", "pause"), choice("End the game", "end")
    text = "Stop for tonight and go on another day, or end with the scores as they stand."
    text += "" if player.snapshot.solo else " All must agree."
    ask(player, "STOP", text, *choices, choice("Play on", "playon"))


@Command("more", when=is_in_game)
def _more(player: Player, _: str) -> None:
    own_game(player)
    muting = "unmute" if player.snapshot.muted else "mute"
    choices = (
        choice("Chat", "say"),
        choice("Nudge", "nudge"),
        choice("Add a bot", "addbot"),
        choice("Sit out", "sitout"),
        choice(f"{muting.title()} watchers", muting),
    )
    ask(player, "MORE", "What would you like to do?", *_PAGES, *choices, *_AROUND_THE_TABLE)


@Command(
    "lend",
    "lend seats to phones: show the code that a guest scans",
    when=lambda p: p.manners.can_lend,
)
def _show_lending(player: Player, _: str) -> None:
    if not player.manners.can_lend:
        raise RummyError("Only the owner of this computer can lend seats.")
    player.wanted_pages.append("lending")


@Command("back")
def _back(player: Player, _: str) -> None:
    """Do nothing. Every command closes the open aside, and that is all that "back" is for."""
