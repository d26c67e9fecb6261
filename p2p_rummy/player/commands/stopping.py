"""The commands that stop play: for the night, for good, or for this person alone."""

from p2p_rummy.errors import RummyError
from p2p_rummy.peer import requests
from p2p_rummy.peer.ballots.motions import AGAIN, END, PAUSE
from p2p_rummy.player.commands.declaration import Command, ask, bots_go_too, can_propose, own_game
from p2p_rummy.player.company.place import (
    allows_motions,
    is_paused,
    is_playing,
)
from p2p_rummy.player.player import GOODBYE_S, LocalPlayer, Sequel
from p2p_rummy.player.questions.motions import ending_terms
from p2p_rummy.player.questions.question import Kind, choice
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.messages import say, say_as, sentences


@Command(
    "pause",
    say_as("command help", "propose to stop for tonight"),
    any_time=True,
    in_game=True,
    when=can_propose,
)
def _pause(player: LocalPlayer, _: str) -> None:
    own_game(player)
    player.request(requests.Answer(PAUSE, True))


@Command(
    "end",
    say_as("command help", "propose to end the game with the scores as they stand"),
    (),
    ["now"],
    True,
    True,
    when=can_propose,
)
def _end(player: LocalPlayer, rest: str) -> None:
    snapshot = player.snapshot
    # Someone who asks to come back can agree to an end, though not propose one.
    state = snapshot.state if snapshot.state and snapshot.motions else own_game(player).state
    if rest.lower() == "now" or not allows_motions(snapshot):
        player.request(requests.Answer(END, True))
    else:
        text = sentences(not snapshot.solo and say("All must agree."), ending_terms(state))
        yes = choice(say("End the game"), "end now", True)  # no words
        ask(player, say("END THE GAME?"), text, yes)


@Command(
    "playon",
    say_as("command help", "say no to a pause or an end, or take yours back"),
    any_time=True,
    in_game=True,
    when=lambda p: p.snapshot.state and any(m.mine is not False for m in p.snapshot.motions),
)
def _play_on(player: LocalPlayer, _: str) -> None:
    snapshot = player.snapshot
    if not snapshot.state or not snapshot.motions:
        raise RummyError(say("Nobody here has proposed to stop."))
    for motion in snapshot.motions:
        # Once the table has stopped, each person has to come back to it by themselves.
        refusing = motion.ayes and not (motion.id == PAUSE and snapshot.paused)
        player.request(requests.Answer(motion.id, False if refusing else None))


@Command(
    "quit",
    say_as("command help", "leave, for now or for good"),
    ["exit", "leave"],
    ["later", "forever"],
    any_time=True,
)
def _quit(player: LocalPlayer, how: str) -> None:
    snapshot, state = player.snapshot, player.snapshot.state
    if not state or not is_playing(snapshot):
        player.quit(None if state or how else "menu")
    elif how.lower() in ("for good", "forever"):  # no words
        player.request(requests.LeaveForGood())
        player.request(requests.Quit(GOODBYE_S))
    elif how.lower() == "later":
        _leave_for_now(player, "exit")
    else:
        later = choice(say("Come back later"), "quit later")  # no words
        for_good = choice(say("Leave for good"), "quit for good")  # no words
        text = say("Your seat waits, unless all agree to go on. For good, you forfeit.")
        if player.turn.staged:
            text = say("Discard first, or what you laid comes back. For good, you forfeit.")
        ask(
            player,
            say("LEAVE THE TABLE?"),
            sentences(text, bots_go_too(state, snapshot.seat)),
            later,
            for_good,
            kind=Kind.LEAVE,
        )


@Command("tables")
def _tables(player: LocalPlayer, _: str) -> None:
    _leave_for_now(player, "menu")


def _leave_for_now(player: LocalPlayer, sequel: Sequel) -> None:
    if is_playing(player.snapshot) and not is_paused(player.snapshot):
        goodbye = say("I have to go for now, and mean to come back.")
        player.request(requests.Say(as_text(goodbye)))
    player.quit(sequel)


@Command("again")
def _again(player: LocalPlayer, _: str) -> None:
    if not (player.snapshot.state and player.snapshot.state.ended):
        raise RummyError(say("This game is not over yet."))
    if not player.snapshot.seat:
        raise RummyError(
            say("You were watching. If they play again, join them from the first menu.")
        )
    player.request(requests.Answer(AGAIN, True))
    player.quit("again")
