"""Which seat a person takes: a new one, or one that they have had before."""

from collections.abc import Sequence
from contextlib import suppress

from p2p_rummy.errors import RummyError
from p2p_rummy.facts import Fact
from p2p_rummy.node.plans import JoinTable, NewTable, Options, Resume
from p2p_rummy.node.pump import Node
from p2p_rummy.node.starting import join_table, open_table, resume_seat
from p2p_rummy.store.files import shown
from p2p_rummy.store.game import InUse
from p2p_rummy.store.home import Home
from p2p_rummy.store.saved import SavedGame, former_seat, of_latest_game
from p2p_rummy.text import clean
from p2p_rummy.words.audience import Tailored
from p2p_rummy.words.messages import say, sentences
from p2p_rummy.words.shell import CommandLine


def take_place(plan: NewTable | JoinTable | Resume, options: Options) -> Node:
    """Open, join or resume a table as the plan says, and return its node.

    This may take a second or two, since a saved game is checked from its first line.
    """
    if isinstance(plan, Resume):
        return _resume_one_of(seats_to_resume(plan, options.home, options.name), plan, options)
    options.home.prepare()
    options.home.check_room()
    if isinstance(plan, NewTable):
        return open_table(plan, options)
    # Someone who has had a seat at this table comes back to it, and not as a stranger.
    if plan.late and (seat := former_seat(options.home.games(plan.table), options.name)):
        return resume_seat(seat.folder, Resume(None, at=plan.addresses, rejoin=True), options)
    return join_table(plan, options)


def seats_to_resume(plan: Resume, home: Home, name: str) -> list[SavedGame]:
    """Return the seats of the latest game that fits, or just the person's own if it is among them.

    Two people may share a home, so a table can have two seats there. And the game may be a finished
    one whose seat is still saved, since the others may lack its last signature.
    """
    wanted, saved = plan.wanted, home.games()
    games = [game for game in saved if game.resumable or (plan.rejoin and game.can_rejoin)]
    fitting = [g for g in games if not wanted or g.answers_to(wanted) or g.folder.name == wanted]
    if not fitting:
        has_left = any(game.can_rejoin and not game.resumable for game in saved)
        raise RummyError(_nothing_to_resume(wanted, shown(home.path), has_left))
    seats = of_latest_game(fitting)
    return [seat for seat in seats if seat.is_seat_of(name)][:1] or seats


def _nothing_to_resume(wanted: str | None, path: str, has_left: bool) -> Fact:
    if wanted:
        none = say(
            "There is no unfinished game called '{name}' in {path}.",
            name=clean(wanted, 60),
            path=path,
        )
    else:
        none = say("There is no unfinished game in {path}.", path=path)
    hint = has_left and say("If a table has gone on without you, add --rejoin.")
    advice = say(
        "'{games}' lists your games, and '{new}' starts one.",
        games=CommandLine("games"),
        new=CommandLine("new"),
    )
    gone = say("That game can no longer be resumed.")
    return Tailored(sentences(none, hint, advice), to_a_guest=gone, on_a_page=gone)


def _resume_one_of(seats: Sequence[SavedGame], plan: Resume, options: Options) -> Node:
    """Take the first of the seats that no other program is playing."""
    for seat in seats[:-1]:
        with suppress(InUse):
            return resume_seat(seat.folder, plan, options)
    return resume_seat(seats[-1].folder, plan, options)
