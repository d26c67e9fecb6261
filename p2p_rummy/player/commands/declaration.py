"""What a command is, and what several of them say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import State
from p2p_rummy.player.lines import Part, line
from p2p_rummy.player.place import (
    is_playing,
    own_bots,
)
from p2p_rummy.player.player import Player
from p2p_rummy.player.questions.question import BACK, Choice, Kind, Question

Action = Callable[[Player, str], None]  # given what was typed after the word
COMMANDS: dict[str, "Command"] = {}


@dataclass
class Command:
    """As a decorator, it declares the function below it to be what the command does."""

    word: str
    help: str = ""  # with none it is not listed, and the box offers it when it applies
    short: Sequence[str] = ()
    completions: Sequence[str] | None = None  # for what follows it; by default, the hand's cards
    any_time: bool = False  # piped in ahead, it need not wait for a question
    in_game: bool = False  # though it does wait for the game to begin
    answers: bool = False  # what it means depends on what is being asked
    whole_line: bool = False  # a semicolon after it is only text
    when: Callable[[Player], object] = lambda _: True  # it is worth suggesting

    def __call__(self, action: Action) -> Action:
        self.run, COMMANDS[self.word] = action, self
        return action


def help_lines() -> dict[str, str]:
    return {word: command.help for word, command in COMMANDS.items() if command.help}


def applying(player: Player) -> list[str]:
    """The commands that are of use just now."""
    offered = (choice.command.partition(" ")[0] for choice in player.question().choices)
    listed = (word for word, command in COMMANDS.items() if command.help and command.when(player))
    return list(dict.fromkeys([*offered, *listed]))


def in_phase(*phases: str) -> Callable[[Player], object]:
    return lambda player: (
        player.turn.asked and player.turn.view and player.turn.view.phase in phases
    )


def has_cards(player: Player) -> object:
    return player.turn.view


def is_in_game(player: Player) -> bool:
    return is_playing(player.snapshot)


def ask(
    player: Player,
    title: str,
    text: str,
    *choices: Choice,
    kind: Kind = Kind.MENU,
    brief: Part = "",
) -> None:
    player.dialogue.ask(Question(kind, title, title, line(text), [BACK, *choices], brief=brief))


def game_of(player: Player) -> State:
    """For a command that takes a seat in a game that is going on."""
    snapshot = player.snapshot
    if not snapshot.state:
        raise RummyError("The game has not begun.")
    if not is_playing(snapshot):
        raise RummyError(
            "The game is over." if snapshot.state.ended else "You are not in the game."
        )
    return snapshot.state


def bots_go_too(state: State, seat: int) -> str:
    names = [state.name(bot) for bot in own_bots(state, seat) if bot in state.seats]
    if len(names) > 1:
        return f" Your {len(names)} bots go too."
    return "".join(f" Your bot, {name}, goes too." for name in names)
