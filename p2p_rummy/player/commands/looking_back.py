"""The commands that look back on a game. Each needs the disk, so it only asks for its page."""

from p2p_rummy.errors import RummyError
from p2p_rummy.player.commands.declaration import Command
from p2p_rummy.player.player import LocalPlayer, Wanted
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as


def _want(player: LocalPlayer, page: Wanted) -> None:
    if page not in player.wanted_pages:
        player.wanted_pages.append(page)


def _is_over(player: LocalPlayer) -> bool:
    return bool(player.snapshot.state and player.snapshot.state.ended)


def _once_it_is_over(word: Wanted, about: Part) -> None:
    @Command(word, about, when=_is_over)
    def want(player: LocalPlayer, _: str) -> None:
        if not _is_over(player):
            raise RummyError(say("That can be done once the game is over."))
        _want(player, word)


_once_it_is_over(
    "check", say_as("command help", "after a game: check that every shuffle and move was fair")
)
_once_it_is_over(
    "replay", say_as("command help", "after a game: step through it, with the cards face up")
)
_once_it_is_over(
    "savepage",
    say_as("command help", "after a game: save a page about it, to keep or to send to a friend"),
)


@Command(
    "review",
    say_as("command help", "after a game: your costliest decisions, and what was better"),
    when=lambda p: p.snapshot.done,
)
def _review(player: LocalPlayer, _: str) -> None:
    if not (player.snapshot.done and player.snapshot.seat):
        raise RummyError(say("Your play can be reviewed once your game is over."))
    _want(player, "review")


@Command(
    "tally", say_as("command help", "wins, average scores and head-to-head, over your saved games")
)
def _tally(player: LocalPlayer, _: str) -> None:
    _want(player, "tally")
