"""Command lines that stand in a sentence, as in "Take your seat again with: p2p-rummy resume"."""

from p2p_rummy.facts import Fact
from p2p_rummy.words.lines import Part, Span, line
from p2p_rummy.words.wording import words_for

_STYLE = "command-line"  # It marks the span, however deep in other messages the command stands.


class CommandLine(Fact, frozen=True):
    """One of the program's commands that take --home. `Home.in_advice` makes it fit to paste."""

    worded_in = "shell"

    command: str  # as in "resume"
    arguments: str = ""  # as in "--rejoin"


@words_for(CommandLine)
def _(fact: CommandLine) -> Part:
    rest = fact.arguments and f" {fact.arguments}"
    return line(Span(f"p2p-rummy {fact.command}", _STYLE), rest)  # no words


def command_in(span: Span) -> str:
    """Return the command that the span names, such as "resume", or else ""."""
    return span.text.partition(" ")[2] if _STYLE in span.style.split() else ""


def names_a_command(part: Part) -> bool:
    return any(map(command_in, line(part)))
