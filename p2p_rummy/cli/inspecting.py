"""The commands that look at things: tables, games, logs and the network."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2p_rummy.cli.options import (
    Seconds,
    ascii_option,
    home_option,
    interface_option,
    json_option,
    open_home,
    plain_option,
    port_option,
)
from p2p_rummy.errors import RummyError
from p2p_rummy.words.lines import Part, as_text, joined
from p2p_rummy.words.messages import all_of, say
from p2p_rummy.words.shell import CommandLine

if TYPE_CHECKING:
    from p2p_rummy.store.saved import SavedGame

_EXIT_CODES = {
    "fair": 0, "damaged": 1, "cheated": 1, "forked": 1, "unreadable": 2, "unfinished": 3,
    "contested": 4,
}  # fmt: skip
_LOG = click.Path(path_type=Path, readable=False)


@click.command()
@click.option("--wait", type=Seconds(), default=2.0, help="How long to listen. Default: 2.")
@json_option
@interface_option
@home_option
def tables(wait: float, as_json: bool, interface: str | None, home: Path | None) -> None:
    """List the tables on the network."""
    from p2p_rummy.cli.network import list_tables

    open_home(home)
    list_tables(wait, as_json, interface)


@click.command()
@json_option
@home_option
def games(as_json: bool, home: Path | None) -> None:
    """List your saved games, who won them, and their logs."""
    from p2p_rummy.cli.progress import audit_with_progress

    folder = open_home(home)
    saved = folder.games()
    audit_with_progress(saved)
    if as_json:
        click.echo(json.dumps(list(map(_game_as_json, saved))))
        return
    if not saved:
        click.echo(say("No saved games yet. Start one with: p2p-rummy"))
        return
    cells = max(10, *(len(as_text(game.shown_status)) for game in saved))
    for game in saved:
        click.echo(_game_in_words(game, cells))
    click.echo()
    click.echo(say("To check, replay or review one:"))
    for verb in ("verify", "replay", "review"):
        click.echo(folder.in_advice(CommandLine(verb, saved[0].id[:8])))


def _game_in_words(game: "SavedGame", status_cells: int) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at))
    players = all_of(game.players)
    told: list[Part] = [
        say(
            "{table}: {game} with {players}",
            table=game.shown_title,
            game=game.shown_rules,
            players=players,
        )
    ]
    if game.is_damaged:
        told.append(say("Its log is damaged or unreadable, and verify says how"))
    elif game.is_contested and game.winners:
        told.append(say("It was finished with no majority"))
    elif game.is_finished:
        told.append(game.outcome if game.winners else say("It ended with no winner"))
    if game.was_watched:
        told.append(say("You only watched it"))
    status, about = as_text(game.shown_status), as_text(joined(told, ". "))
    return f"{when}  {game.id[:8]}  {status:{status_cells}}  {about}\n    {game.log}"


def _game_as_json(game: "SavedGame") -> dict[str, object]:
    return {
        "id": game.id,
        "name": game.title,
        "rules": game.rules,
        "players": game.players,
        "status": game.status,
        "played": time.strftime("%Y-%m-%dT%H:%M:%S%z", time.localtime(game.played_at)),
        "log": str(game.log),
        "scores": game.result.scores if game.result else None,
        "winners": game.winners if game.result else None,
        "contested": game.is_contested,
        "watched": game.was_watched,
        "verdict": game.summary and game.summary.verdict,
    }


def _latest_log(home: Path | None) -> Path:
    folder = open_home(home)
    for game in folder.games():
        if game.log.exists():
            return game.log
    raise RummyError(
        say("There is no log in {home} yet. Play a game, or name a log file.", home=folder.path)
    )


def _named_log(wanted: Path, home: Path | None) -> Path:
    """Return the log that `wanted` names, trying it as a file first and then as a saved game.

    If it is neither, it is returned as it is, and reading it will report that.
    """
    if os.path.isdir(wanted) or not os.path.exists(wanted):
        with suppress(RummyError):
            return open_home(home).log_called(str(wanted)) or wanted
    return wanted


@click.command()
@click.argument("logs", nargs=-1, type=_LOG, metavar="[LOG|GAME]...")
@json_option
@click.option("--html", type=_LOG, metavar="FILE", help="Also write a page about the game.")
@home_option
def verify(logs: tuple[Path, ...], as_json: bool, html: Path | None, home: Path | None) -> None:
    """Check a log or a saved game, by default the latest.

    A game goes by its name or id. Several logs of one game are also compared.
    """
    from p2p_rummy.cli.verifying import report, verify_logs
    from p2p_rummy.log.audit import Finding

    try:
        paths = [_named_log(log, home) for log in logs] or [_latest_log(home)]
    except RummyError as error:
        finding = Finding("unreadable", error.fact)
        report(finding, (), as_json)
    else:
        finding = verify_logs(paths, as_json, html, open_home(home))
    sys.exit(_EXIT_CODES[finding.verdict])


@click.command()
@click.argument("address", nargs=-1, metavar="[HOST[:PORT]]")
@interface_option
@port_option
@home_option
def doctor(
    address: tuple[str, ...], interface: str | None, port: int | None, home: Path | None
) -> None:
    """Check this machine's network, or the way to a friend's table, step by step."""
    open_home(home)
    from p2p_rummy.cli.network import run_doctor

    sys.exit(0 if run_doctor(" ".join(address), interface, port) else 1)


@click.command()
@click.argument("log", required=False, type=_LOG, metavar="[LOG|GAME]")
@plain_option
@ascii_option
@home_option
def replay(log: Path | None, plain: bool, ascii: bool, home: Path | None) -> None:
    """Step through a game, with every card face up that its log has since shown."""
    from p2p_rummy.console.launch import make_front
    from p2p_rummy.net.tasks import run_loop
    from p2p_rummy.player.evening.replay import Replay, load_frames

    frames, finding = load_frames(_named_log(log, home) if log else _latest_log(home))

    async def show() -> None:
        front = make_front(open_home(home), plain, ascii)
        await front.run(Replay(frames, finding, front).run())

    run_loop(show())


@click.command()
@click.argument("log", required=False, type=_LOG, metavar="[LOG|GAME]")
@click.option("--seat", type=click.IntRange(min=1), metavar="N", help="Default: yours.")
@json_option
@home_option
def review(log: Path | None, seat: int | None, as_json: bool, home: Path | None) -> None:
    """Go over a seat's costliest decisions, by default yours in the latest game."""
    from p2p_rummy.cli.reviewing import review_log

    review_log(_named_log(log, home) if log else _latest_log(home), seat, as_json, open_home(home))


COMMANDS = (tables, games, verify, replay, review, doctor)
