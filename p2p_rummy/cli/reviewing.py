"""The work of the `review` command."""

import json
import textwrap
from contextlib import suppress
from pathlib import Path

import click

from p2p_rummy.cli.progress import progress_of
from p2p_rummy.errors import RummyError
from p2p_rummy.report.review import Review, headline, paragraphs, position_lines, seat_choices
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.store.summary import summarise
from p2p_rummy.words.hints import why_in_english
from p2p_rummy.words.lines import as_text, in_english
from p2p_rummy.words.messages import say, sentences


def review_log(log: Path, seat: int | None, as_json: bool, home: Home) -> None:
    seat = seat or _own_seat(log, home)
    with progress_of([log], say("Reviewing")) as on_read:
        review = Review(log, seat, on_read)
    if as_json:
        mistakes = [
            {
                "hand": mistake.view.position.hand,
                "played": str(mistake.played),
                "better": str(mistake.better),
                "why": why_in_english(mistake.why, review.state.name),
                "cost": round(mistake.cost, 1),
                "position": [*map(in_english, position_lines(mistake.view))],
            }
            for mistake in review.mistakes
        ]
        counts = {"seat": review.seat, "decisions": review.decisions}
        click.echo(
            json.dumps(counts | {"mistakes": mistakes, "coverage": in_english(review.coverage)})
        )
        if review.warning:
            click.echo(review.warning, err=True)
        return
    click.echo(headline(review))
    for first, *rest in paragraphs(review):
        click.echo("\n" + textwrap.fill(as_text(first), 79))
        for text in map(as_text, rest):
            click.echo(textwrap.fill(text, 79, initial_indent="   ", subsequent_indent="     "))


def _own_seat(log: Path, home: Home) -> int:
    """Work out which seat was the person's. Raises RummyError if nothing shows that.

    It goes by the folder that the log lies in, then by a saved game of the same table, and then by
    the person's name. Failing those, it takes the only seat that was not a bot's.
    """
    game = SavedGame(log.absolute())
    if not (charter := game.charter):
        return 1  # Any seat will do, since reading the log will say what is wrong with it.
    if game.id == charter.id and (seat := game.seat_in(charter)):
        return seat
    game.summary = summarise(log)  # Only an audit tells who came later.
    charter = game.charter_with_latecomers or charter
    same_table = [saved for saved in (game, *home.games(charter.id)) if saved.id == charter.id]
    if seat := next(filter(None, (saved.seat_in(charter) for saved in same_table)), None):
        return seat
    people = [seat for seat in charter.seats if not charter.player(seat).bot]
    named = []
    with suppress(StorageError):
        named = [seat for seat in people if charter.player(seat).name == home.settings().name]
    if len(seats := named or people) == 1:
        return seats[0]
    raise RummyError(
        sentences(
            say(
                "You had no seat in this game, as far as this home folder shows. Any seat's play "
                "can be reviewed."
            ),
            seat_choices(charter.names),
        )
    )
