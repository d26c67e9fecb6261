"""Every command that can be typed at a table, each declared once, in the order of the help page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from p2p_rummy.bots.advice import advise
from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import Readying
from p2p_rummy.peer import requests
from p2p_rummy.player import pages
from p2p_rummy.player.absence import overdue
from p2p_rummy.player.lines import line, with_cards
from p2p_rummy.player.player import GOODBYE_S, Player
from p2p_rummy.player.questions.question import BACK, Choice, Kind, Question, choice
from p2p_rummy.rules.cards import parse_cards
from p2p_rummy.text import listing, same_name

Action = Callable[[Player, str], None]  # given what was typed after the word
COMMANDS: dict[str, "Command"] = {}
_ORDERS = ("suit", "rank", "auto")
_SWITCHES = {
    "colours": ("four_colours", "Four-colour suits"),
    "bell": ("bell", "Bell"),
    "mouse": ("mouse", "Mouse"),
    "ask": ("always_ask", "Always ask me May I"),
    "ascii": ("ascii", "ASCII only"),
}


@dataclass
class Command:
    """As a decorator, it declares the function below it to be what the command does."""

    word: str
    help: str = ""  # with none it is not listed, and the box offers it when it applies
    short: Sequence[str] = ()
    completions: Sequence[str] | None = None  # for what follows it; by default, the hand's cards
    any_time: bool = False  # piped in ahead, it need not wait for a question
    answers: bool = False  # what it means depends on what is being asked
    whole_line: bool = False  # a semicolon after it is only text

    def __call__(self, action: Action) -> Action:
        self.run, COMMANDS[self.word] = action, self
        return action


def _move(command: Command) -> None:
    command(lambda player, rest: player.play(command.word, rest))


def _ask(player: Player, title: str, text: str, *choices: Choice, kind: Kind = Kind.MENU) -> None:
    player.dialogue.ask(Question(kind, title, title, line(text), [BACK, *choices]))


_move(Command("draw", "d: draw from the stock", ["d"]))
_move(Command("take", "t: take the top discard", ["t"], answers=True))
_move(Command("down", "lay melds: down KC KH KS, 3-6C. On its own it finds them for you", ["meld"]))
_move(Command("add", "lay off: add 8H 9H to 2. Leave out the meld if only one fits"))
_move(Command("swap", "put a card in for its wild: swap 4D in 3"))
_move(Command("slide", "put a card in, and move its wild to an end: slide 4D in 3 high"))
_move(Command("discard", "x JS: end your turn", ["x"]))
_move(Command("mayi", "y: ask for the discard out of turn", answers=True))
_move(Command("pass", "n: don't ask for it", answers=True))
_move(Command("allow", "let the asker have the discard", answers=True))


@Command("undo", "take back what you last laid in this turn", ["u"])
def _undo(player: Player, _: str) -> None:
    player.undo()


@Command("hint", "what a good player would do, and why", ["h"])
def _hint(player: Player, _: str) -> None:
    view = player.own_view()
    if not player.turn.asked:
        raise RummyError("Hints come when it is your move.")
    move, reason = advise(view)
    player.dialogue.tell(with_cards(f"Hint: {move}, because {reason}."))


@Command("sort", "sort suit, sort rank, or sort auto to go by the contract", completions=_ORDERS)
def _sort(player: Player, rest: str) -> None:
    position, by = player.own_view().position, rest.lower().removeprefix("by ")
    if by in _ORDERS:
        player.preferences.change(sort=by)
        player.hand.sort_as_preferred(by, position)
    elif by:
        raise RummyError("Type 'sort suit' or 'sort rank', or 'sort auto' to suit the contract.")
    else:
        player.hand.sort_again(position.rules)
    player.dialogue.tell(f"Sorted by {player.hand.sorted_by}.")


@Command("move", "arrange your hand: move 9H 3 makes it the third card")
def _arrange(player: Player, rest: str) -> None:
    words, held = rest.split(), player.hand.cards
    cards = parse_cards(words[0]) if len(words) > 1 and words[-1].isdecimal() else ()
    if len(cards) != 1 or cards[0] not in held:
        raise RummyError("Name one of your cards and its new place, like this: move 9H 3")
    player.hand.move(held.index(cards[0]), int(words[-1][:3]) - 1)
    player.dialogue.tell(line("Moved ", cards[0], "."))


@Command("table", "all the melds, and who took which discard", ["hand", "melds"])
def _table(player: Player, _: str) -> None:
    state = player.snapshot.state
    if not state or not (position := player.position or state.last_hand):
        raise RummyError("No cards have been dealt yet.")
    held = [pages.cards_line(player.hand.cards)] if player.turn.view else []
    player.dialogue.show(pages.table_page(state, position, player.snapshot.seat) + held)


@Command("say", "chat: say hello", completions=(), any_time=True, whole_line=True)
def _say(player: Player, text: str) -> None:
    if not text:
        raise RummyError("Type what you want to say after it, like this: say hello")
    _talk(player, text)


@Command("nudge", "ring the others' bells")
def _nudge(player: Player, _: str) -> None:
    _talk(player, "")


def _talk(player: Player, text: str) -> None:
    if not player.snapshot.seat:
        raise RummyError("Only those who have a seat can talk.")
    player.request(requests.Say(text))


@Command("score", "the score sheet")
def _score(player: Player, _: str) -> None:
    if not player.snapshot.state:
        raise RummyError("The game has not begun, so there is no score yet.")
    player.dialogue.show(pages.score_page(player.snapshot.state, player.snapshot.seat))


@Command("rules", "this table's rules", any_time=True)
def _rules(player: Player, _: str) -> None:
    if charter := player.snapshot.charter:
        player.dialogue.show(pages.rules_page(charter.rules))


@Command("ready", "you are ready for the deal; 'unready' takes it back in the lobby")
def _ready(player: Player, _: str) -> None:
    state = player.snapshot.state
    if state and not (isinstance(state.stage, Readying) and player.turn.asked):
        raise RummyError("Nobody is waiting for you to be ready just now.")
    player.ready()


@Command("set", "preferences: set bell off", completions=[*_SWITCHES, "on", "off"])
def _set(player: Player, rest: str) -> None:
    name, _, value = rest.lower().replace("colors", "colours").partition(" ")
    if name:
        if name not in _SWITCHES or value not in ("on", "off"):
            raise RummyError(f"Type set, then {listing(_SWITCHES, 'or')}, then on or off.")
        player.preferences.change(**{_SWITCHES[name][0]: value == "on"})
        player.dialogue.tell(f"{_SWITCHES[name][1]}: {value}.")
        return
    choices = []
    for word, (field, label) in _SWITCHES.items():
        now, then = ("on", "off") if getattr(player.preferences.settings, field) else ("off", "on")
        choices.append(choice(f"{label}: {now}", f"set {word} {then}"))
    _ask(player, "SETTINGS", "Choose one to switch it. It is remembered.", *choices)


@Command("help", "?: this page", ["?"], any_time=True)
def _help(player: Player, _: str) -> None:
    page = pages.help_page(player.table_question(), help_lines(), with_keys=player.full_screen)
    player.dialogue.show(page)


@Command(
    "quit", "leave, for now or for good", ["exit", "leave"], ["later", "forever"], any_time=True
)
def _quit(player: Player, how: str) -> None:
    snapshot = player.snapshot
    if how.lower() in ("for good", "forever") and snapshot.state and snapshot.seat:
        player.request(requests.LeaveForGood())
        player.request(requests.Quit(GOODBYE_S))
    elif not snapshot.state or not snapshot.seat or snapshot.done:
        player.quit()
    elif how.lower() == "later":
        player.request(requests.Say("I'm stepping away, and mean to come back."))
        player.quit()
    else:
        choices = choice("Come back later", "quit later"), choice("Leave for good", "quit for good")
        text = (
            "Your seat and cards wait for you, unless the others all agree to go on. "
            "If you leave for good, you forfeit."
        )
        _ask(player, "LEAVE THE TABLE?", text, *choices, kind=Kind.LEAVE)


@Command("unready", any_time=True)
def _unready(player: Player, _: str) -> None:
    player.request(requests.SetReady(False))


@Command("admit", answers=True)
def _admit(player: Player, _: str) -> None:
    _answer_knock(player, yes=True)


@Command("refuse", answers=True)
def _refuse(player: Player, _: str) -> None:
    _answer_knock(player, yes=False)


def _answer_knock(player: Player, yes: bool) -> None:
    if not player.snapshot.knocks:
        raise RummyError("Nobody is at the door.")
    player.request(requests.AnswerKnock(player.snapshot.knocks[0].link, yes))


@Command("kick", any_time=True)
def _kick(player: Player, name: str) -> None:
    roster = player.snapshot.roster
    if not roster or player.snapshot.seat != 1:
        raise RummyError("Only the table's opener can send someone away, and only in the lobby.")
    opener, *others = roster.charter.players
    guests = {str(n): p for n, p in enumerate(others, 2) if p.link != opener.link}
    named = guests.get(name) or next((p for p in guests.values() if same_name(p.name, name)), None)
    if named:
        player.request(requests.SendAway(named.link))
    else:
        choices = (Choice(line(guest.name), f"kick {seat}") for seat, guest in guests.items())
        _ask(player, "SEND AWAY", "Who should leave this table?", *choices)


@Command("goon", answers=True)
def _goon(player: Player, _: str) -> None:
    if not (late := overdue(player.snapshot)):
        raise RummyError("Nobody has been missing for long enough to go on without them.")
    player.request(requests.GiveUpOn(tuple(item.seat for item in late)))


@Command("wait")
def _wait(player: Player, _: str) -> None:
    player.request(requests.GiveUpOn(()))
    player.dialogue.tell("Waiting. Play goes on by itself when they are back.")


@Command("again")
def _again(player: Player, _: str) -> None:
    if not (player.snapshot.state and player.snapshot.state.ended and player.snapshot.seat):
        raise RummyError("This game is not over yet.")
    player.quit(again=True)


@Command("menu")
def _menu(player: Player, _: str) -> None:
    looks = choice("Sort", "sort"), choice("Score", "score"), choice("Rules", "rules")
    others = choice("Settings", "set"), choice("Leave", "quit")
    _ask(player, "MENU", "The game goes on meanwhile.", *looks, *others)


@Command("back")
def _back(player: Player, _: str) -> None:
    """Any command closes an aside. This one does nothing else."""


def help_lines() -> dict[str, str]:
    return {word: command.help for word, command in COMMANDS.items() if command.help}
