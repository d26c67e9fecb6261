"""The commands for talk, pages, readiness and preferences."""

from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import Readying
from p2p_rummy.peer import requests
from p2p_rummy.peer.ballots.motions import MUTE
from p2p_rummy.player import pages
from p2p_rummy.player.commands.declaration import (
    COMMANDS,
    Command,
    ask,
    can_propose,
    has_company,
    help_lines,
    own_game,
    useful_now,
)
from p2p_rummy.player.player import Player
from p2p_rummy.player.preferences import FOR_A_TERMINAL, SWITCHES
from p2p_rummy.player.questions.lobby import keeping
from p2p_rummy.player.questions.question import choice
from p2p_rummy.player.topics import explain
from p2p_rummy.rules.house.build import is_preset, preset
from p2p_rummy.text import MAX_TITLE_CHARS, clean
from p2p_rummy.words.lines import line


@Command("say", "chat: say hello", completions=(), any_time=True, whole_line=True, when=has_company)
def _say(player: Player, text: str) -> None:
    if text:
        _talk(player, text)
    else:
        player.dialogue.tell("Type what you want to say after it, like this: say hello")
        player.dialogue.draft = "say "


@Command("nudge", "ring the others' bells", when=has_company)
def _nudge(player: Player, _: str) -> None:
    _talk(player, "")


def _talk(player: Player, text: str) -> None:
    if not player.snapshot.seat and not (text and player.snapshot.state):
        raise RummyError("A watcher can't nudge, and can talk only once the game has begun.")
    player.request(requests.Say(text))


@Command(
    "mute",
    "silence the watchers; 'unmute' lets them talk",
    any_time=True,
    in_game=True,
    when=lambda p: can_propose(p) and has_company(p),
)
def _mute(player: Player, _: str) -> None:
    own_game(player)
    player.request(requests.Answer(MUTE, True))


@Command("unmute", any_time=True, in_game=True, when=can_propose)
def _unmute(player: Player, _: str) -> None:
    own_game(player)
    player.request(requests.Answer(MUTE, False))


@Command("score", "the score sheet", ["scores"], when=lambda p: p.snapshot.state)
def _score(player: Player, _: str) -> None:
    if not player.snapshot.state:
        raise RummyError("The game has not begun, so there is no score yet.")
    state, seat = player.snapshot.state, player.snapshot.seat
    player.dialogue.show(pages.score_page(state, seat, as_grid=player.manners.redraws))


@Command(
    "details",
    "the table words, the keys, the log, and what has been checked",
    when=lambda p: p.snapshot.state,
)
def _details(player: Player, _: str) -> None:
    if not (state := player.snapshot.state):
        raise RummyError("The game has not begun. The lobby shows the table words.")
    player.dialogue.show(pages.details_page(state, player.log))


@Command("rules", "this table's rules", any_time=True, when=lambda p: p.snapshot.charter)
def _rules(player: Player, _: str) -> None:
    if charter := player.snapshot.charter:
        player.dialogue.show(pages.rules_page(charter.rules))


@Command(
    "keep",
    "save this table's rules for your own tables: keep, or keep NAME",
    completions=(),
    any_time=True,
    when=lambda p: keeping(p.snapshot),
)
def _keep(player: Player, name: str) -> None:
    if not (charter := player.snapshot.charter):
        raise RummyError("This table's rules have not arrived yet.")
    if len(name) > MAX_TITLE_CHARS:
        raise RummyError(f"A name for rules has at most {MAX_TITLE_CHARS} characters.")
    rules = charter.rules
    if not name and is_preset(rules):
        raise RummyError(f"You have these already: choose {rules.name} when you open a table.")
    unnamed = rules.name == preset(rules.based_on).name
    usual = f"{charter.names[0]}'s {rules.name}" if unnamed else rules.name
    name = player.preferences.keep_rules(rules, clean(name or usual, MAX_TITLE_CHARS))
    player.dialogue.tell(f"Saved as {name}. Choose it as the game when you open a table.")


@Command(
    "ready",
    "you are ready for the deal; 'unready' takes it back in the lobby",
    when=lambda p: not p.snapshot.state,
)
def _ready(player: Player, _: str) -> None:
    state = player.snapshot.state
    if state and not (isinstance(state.stage, Readying) and player.turn.asked):
        raise RummyError("Nobody is waiting for you to be ready just now.")
    player.ready()


@Command("set", "preferences: set bell off", completions=[*SWITCHES, "on", "off"])
def _set(player: Player, rest: str) -> None:
    if rest:
        player.dialogue.tell(player.preferences.switch(rest))
        return
    choices = []
    for word, (field, label) in SWITCHES.items():
        if word in FOR_A_TERMINAL and not player.manners.is_typed_at:
            continue
        now, then = ("on", "off") if getattr(player.preferences.settings, field) else ("off", "on")
        choices.append(choice(f"{label}: {now}", f"set {word} {then}"))
    ask(player, "SETTINGS", "Choose one to switch it. It is remembered.", *choices)


@Command("help", "?: what you can do now. 'help run' explains a word", ["?"], (), any_time=True)
def _help(player: Player, rest: str) -> None:
    word, charter = rest.lower(), player.snapshot.charter
    meaning = explain(word, charter.rules if charter else preset("contract"))
    command = next((c for c in COMMANDS.values() if word in (c.word, *c.short) and c.help), None)
    lines = help_lines(player)
    if not word and not player.manners.is_typed_at:
        player.dialogue.show(pages.tapping_page(player.manners.keys, lines))
    elif not word:
        asked, now = player.table_question(), useful_now(player)
        player.dialogue.show(pages.help_page(asked, lines, now, player.manners.keys))
    elif word == "all":
        player.dialogue.show(pages.commands_page(lines))
    elif word in SWITCHES:
        player.dialogue.show([line(f"{SWITCHES[word][1]}: type set {word} on, or set {word} off.")])
    elif meaning or command:
        said = command and lines.get(command.word, "it has no use in this game")
        typed = [line(f"The command '{command.word}': {said}")] if command else []
        player.dialogue.show([*([meaning] if meaning else []), *typed])
    else:
        raise RummyError(f"There is no help on '{clean(rest, 20)}'. Try help set, or help all.")


@Command("unready", any_time=True)
def _unready(player: Player, _: str) -> None:
    player.request(requests.SetReady(False))
