"""The words that can be typed at a table."""

from typing import NamedTuple

from p2p_rummy.errors import NotationError
from p2p_rummy.rules.moves import VERBS
from p2p_rummy.text import clean, nearest

MAX_TYPED_CHARS = 1000

HELP = {
    "draw": "d: draw from the stock",
    "take": "t: take the top discard",
    "down": "lay melds: down KC KH KS, 3-6C. On its own it finds them for you",
    "add": "lay off: add 8H 9H to 2. Leave out the meld if only one fits",
    "swap": "put a card in for its wild: swap 4D in 3",
    "slide": "put a card in, and move its wild to an end: slide 4D in 3 high",
    "discard": "x JS: end your turn",
    "mayi": "y: ask for the discard out of turn",
    "pass": "n: don't ask for it",
    "allow": "let the asker have the discard",
    "undo": "take back what you last laid in this turn",
    "hint": "what a good player would do, and why",
    "sort": "sort suit, sort rank, or sort auto to go by the contract",
    "move": "arrange your hand: move 9H 3 makes it the third card",
    "table": "all the melds, and who took which discard",
    "say": "chat: say hello",
    "nudge": "ring the others' bells",
    "score": "the score sheet",
    "rules": "this table's rules",
    "ready": "you are ready for the deal; 'unready' takes it back in the lobby",
    "set": "preferences: set bell off",
    "help": "?: this page",
    "quit": "leave, for now or for good",
}
# These are offered by the box when they apply.
_OCCASIONAL = (
    "yes",
    "no",
    "unready",
    "admit",
    "refuse",
    "kick",
    "wait",
    "goon",
    "again",
    "menu",
    "back",
)
_SHORT = {
    "d": "draw", "t": "take", "x": "discard", "y": "yes", "n": "no", "?": "help", "u": "undo",
    "h": "hint", "exit": "quit", "leave": "quit", "meld": "down", "hand": "table", "melds": "table",
}  # fmt: skip
WORDS = (*HELP, *_OCCASIONAL)


class Command(NamedTuple):
    verb: str
    rest: str = ""

    @property
    def is_move(self) -> bool:
        return self.verb in VERBS


def parse_commands(text: str) -> list[Command]:
    """Commands chained by semicolons. `say` takes all the rest of the line."""
    commands: list[Command] = []
    rest = clean(text, MAX_TYPED_CHARS)
    while rest := rest.lstrip("; "):
        first, _, later = rest.partition(";")
        word, _, argument = first.strip().partition(" ")
        word = word.lower()
        if word == "say":
            return [*commands, Command(word, rest[3:].strip())]
        if first.lower().rstrip("?! ") == "may i":
            word, argument = "mayi", ""
        if word.isascii() and word.isdecimal() and len(word) < 3 and not argument:
            commands.append(Command("choose", word))
        elif (verb := _SHORT.get(word, word)) in WORDS:
            commands.append(Command(verb, argument))
        else:
            guess = nearest(word[:20], WORDS, 0.55)
            advice = f"Did you mean '{guess}'?" if guess else "Type help for the list."
            advice += " To chat, start with: say" * bool(argument or not guess)
            raise NotationError(f"'{clean(word, 20)}' isn't a command. {advice}")
        rest = later
    return commands


def answers_a_question(text: str) -> bool:
    """Whether what this means depends on what is being asked."""
    word = text.strip().lower()
    bare = ("", "yes", "no", "take", "mayi", "pass", "allow", "admit", "refuse", "goon")
    return word.isdecimal() or _SHORT.get(word, word) in bare
