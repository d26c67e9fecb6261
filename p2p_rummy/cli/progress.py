"""How a command says that it is going through logs. All of it goes to standard error."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from p2p_rummy.store.saved import SavedGame
from p2p_rummy.words.lines import Part, as_text
from p2p_rummy.words.messages import say, say_n

_SOON_AUDITED_BYTES = 1_000_000  # About a second's work.


def audit_with_progress(games: Sequence[SavedGame]) -> None:
    """Audit the games that have no summary, and say so if that will take a while."""
    if not (waiting := [game for game in games if not game.summary]):
        return
    if sum(game.log_bytes for game in waiting) > _SOON_AUDITED_BYTES:
        warning = say_n(
            "Checking the logs of {count} game. Each needs that only once.",
            "Checking the logs of {count} games. Each needs that only once.",
            len(waiting),
        )
        click.echo(warning, err=True)
    with progress_of([game.log for game in waiting], say("Checking")) as on_read:
        for game in waiting:
            game.audit(on_read)


@contextmanager
def progress_of(logs: Sequence[Path], label: Part) -> Iterator[Callable[[int], None] | None]:
    """Show a progress bar, and yield the function to call with each number of bytes read.

    If stderr is not a terminal, show nothing and yield None.
    """
    if not sys.stderr.isatty():
        yield None
        return
    size = sum(os.path.getsize(path) for path in logs if os.path.isfile(path))
    bar = click.progressbar(
        length=size, label=as_text(label), file=sys.stderr, update_min_steps=size // 100
    )
    with bar:
        yield bar.update
        bar.finish()
        bar.render_progress()
