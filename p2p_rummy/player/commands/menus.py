"""The menu behind Esc. It offers only what this table can do, at this moment."""

from p2p_rummy.errors import RummyError
from p2p_rummy.log.charter import MAX_SEATS
from p2p_rummy.player.commands.declaration import Command, ask, own_game
from p2p_rummy.player.place import allows_motions, has_a_deal_for, is_playing
from p2p_rummy.player.player import Player
from p2p_rummy.player.questions.lobby import keeping
from p2p_rummy.player.questions.question import Choice, choice

_LOOKS = choice("Sort", "sort"), choice("Score", "score")
_PAGES = choice("Rules", "rules"), choice("Settings", "set"), choice("Help", "help")
_DETAILS, _LEAVE = choice("Details", "details"), choice("Leave", "quit")


@Command("menu")
def _menu(player: Player, _: str) -> None:
    snapshot = player.snapshot
    is_on = snapshot.state and not snapshot.state.ended and not snapshot.paused
    text = "This menu does not stop the game." if is_on else "What would you like to do?"
    if is_playing(snapshot):
        stop = [choice("Stop…", "stop")] if allows_motions(snapshot) else []
        choices = [*_LOOKS, choice("Away", "away"), *stop, _LEAVE, choice("More…", "more")]
        text += " If you choose Away, a bot plays your cards until you are back."
    else:
        choices = [*_LOOKS, *_PAGES, *keeping(snapshot), *_trust(player), *_lend(player)]
        choices += [_DETAILS, _LEAVE] if snapshot.state else [_LEAVE]
    ask(player, "MENU", text, *choices)


@Command("stop")
def _stop(player: Player, _: str) -> None:
    own_game(player)
    snapshot = player.snapshot
    choices = [choice("For tonight", "pause"), choice("End the game", "end")]
    if any(motion.mine is not False for motion in snapshot.motions):
        choices.append(choice("Play on", "playon"))
    text = "Stop for tonight and go on another day, or end with the scores as they stand."
    ask(player, "STOP", text if snapshot.solo else f"{text} All must agree.", *choices)


@Command("more")
def _more(player: Player, _: str) -> None:
    state, snapshot = own_game(player), player.snapshot
    choices = [] if snapshot.solo else [choice("Chat", "say")]
    if allows_motions(snapshot):
        if has_a_deal_for(state, 0) and len(state.charter.seats) < MAX_SEATS:
            choices.append(choice("Add a bot", "addbot"))
        others = set(state.seats) - state.with_machines([snapshot.seat])
        if len(others) > 1 and state.hand < state.charter.last_hand:
            choices.append(choice("Sit out", "sitout"))
        if not snapshot.solo:
            word = "unmute" if snapshot.muted else "mute"
            choices.append(choice(f"{word.title()} watchers", word))
    ask(
        player,
        "MORE",
        "What would you like to do?",
        *_PAGES,
        *choices,
        *keeping(snapshot),
        *_trust(player),
        *_lend(player),
        _DETAILS,
    )


def _trust(player: Player) -> list[Choice]:
    return [choice("Trust…", "trust")] if player.people.doubted(player.snapshot) else []


def _lend(player: Player) -> list[Choice]:
    return [choice("Lend seats to phones", "lend")] if player.manners.can_lend else []


@Command("lend", "lend seats to phones: show the code that a guest scans", when=_lend)
def _show_lending(player: Player, _: str) -> None:
    if not player.manners.can_lend:
        raise RummyError("Only the owner of this computer can lend seats.")
    player.wanted_pages.append("lending")


@Command("back")
def _back(player: Player, _: str) -> None:
    """Do nothing. Every command closes the open aside, and that is all that "back" is for."""
