"""The commands that take a place at a table."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from p2p_rummy.cli.options import complete_rules, play_options, read_options, read_rules

if TYPE_CHECKING:
    from p2p_rummy.node.plans import Options, Plan
    from p2p_rummy.player.evening.lending import Desk, Lending

_rules_option = click.option(
    "--rules",
    default="contract",
    metavar="NAME|FILE",
    shell_complete=complete_rules,
    help="contract (the default), basic, gin, oklahoma, 500, romme, kalooki, classic, shanghai, "
    "liverpool, may-i, a name under which you saved rules, or a file of them.",
)
_hands_option = click.option(
    "--hands", type=click.IntRange(1, 1000), default=1000, metavar="N", help="Stop after N hands."
)


def _one_text(context: click.Context, param: click.Parameter, words: tuple[str, ...]) -> str | None:
    """Join the words into one name or address, so that it needs no quotes.

    An address that can't work is refused at once.
    """
    from p2p_rummy.net.addresses import read_address

    read_address(text := " ".join(words))
    return text or None


_table_argument = click.argument(
    "table", nargs=-1, metavar="[TABLE|HOST[:PORT]]", callback=_one_text
)


def _run(plan: "Plan | None", flags: dict[str, Any], online: bool = True) -> None:
    from p2p_rummy.net.tasks import run_loop
    from p2p_rummy.node.plans import Seating

    options = read_options(flags, online)
    if not options.autoplay:
        from p2p_rummy.console.launch import play
        from p2p_rummy.store.web import had_guests_this_evening

        lends, make_desk = online and had_guests_this_evening(options.home), partial(_desk, options)
        run_loop(play(plan, options, flags["plain"], flags["ascii"], make_desk, lends))
    elif isinstance(plan, Seating):
        from p2p_rummy.cli.autoplay import autoplay

        run_loop(autoplay(plan, options))
    else:
        raise click.UsageError("--autoplay needs a command: new, join, solo, resume or watch.")


def _desk(options: "Options", lending: "Lending") -> "Desk":
    from p2p_rummy.web.desk import GuestDesk
    from p2p_rummy.web.site import Site

    return GuestDesk(Site(options.home, None), options, lending)


def menu(flags: dict[str, Any]) -> None:
    _run(None, flags)


@click.command()
@_rules_option
@click.option("--players", type=click.IntRange(2, 8), help="All the seats, bots included.")
@click.option("--bots", type=click.IntRange(0, 7), default=0, help="Bots that you run.")
@_hands_option
@click.option("--table", default="", metavar="NAME", help="The table's name.")
@click.option("--private", is_flag=True, help="Whoever wants to sit or watch must be let in.")
@play_options
def new(
    rules: str, players: int | None, bots: int, hands: int, table: str, private: bool, **flags: Any
) -> None:
    """Open a table."""
    from p2p_rummy.node.plans import NewTable

    plan = NewTable(read_rules(rules, flags["home"]), players or 0, bots, hands, table, private)
    plan.check()
    _run(plan, flags)


@click.command()
@_table_argument
@click.option("--late", is_flag=True, help="If the game has begun, ask to be dealt in.")
@play_options
def join(table: str | None, late: bool, **flags: Any) -> None:
    """Join a table by name, id or address.

    With no argument it joins the only open table. It waits for one that is not there yet.
    """
    from p2p_rummy.node.plans import FindTable

    _run(FindTable(table, watch=False, late=late), flags)


@click.command()
@_rules_option
@click.option("--bots", type=click.IntRange(1, 7), help="Default: 3, or as many as fit.")
@_hands_option
@play_options
def solo(rules: str, bots: int | None, hands: int, **flags: Any) -> None:
    """Play against bots, with no network."""
    from p2p_rummy.node.plans import NewTable
    from p2p_rummy.rules.playable import table_sizes

    loaded = read_rules(rules, flags["home"])
    usual = min(table_sizes(loaded), key=lambda size: abs(size - 4)) - 1
    plan = NewTable(loaded, bots=bots or usual, hands=hands, solo=True)
    plan.check()
    _run(plan, flags, online=False)


@click.command()
@click.argument("table", required=False)
@click.option("--repair", is_flag=True, help="Set a damaged part aside, and fetch it again.")
@click.option("--at", metavar="HOST[:PORT]", help="Also look for the others at this address.")
@click.option("--rejoin", is_flag=True, help="If they went on without you, ask to be dealt in.")
@play_options
def resume(table: str | None, repair: bool, at: str | None, rejoin: bool, **flags: Any) -> None:
    """Take your seat again, by default in the latest unfinished game."""
    import asyncio

    from p2p_rummy.net.addresses import look_up
    from p2p_rummy.node.plans import Resume

    addresses = [] if at is None else asyncio.run(look_up(at, flags["interface"]))
    _run(Resume(table, repair, tuple(addresses), rejoin), flags)


@click.command()
@_table_argument
@play_options
def watch(table: str | None, **flags: Any) -> None:
    """Follow a game, checking every entry. You see no hand."""
    from p2p_rummy.node.plans import FindTable

    _run(FindTable(table, watch=True), flags)


@click.command()
@click.argument(
    "game", type=click.Choice(["basic", "contract", "gin", "500", "romme"], False), default="basic"
)
@play_options
def learn(game: str, **flags: Any) -> None:
    """Learn a game by a guided hand.

    The lesson in basic Rummy is followed by the one in Contract Rummy.
    """
    from p2p_rummy.node.plans import Learn

    _run(Learn(game), flags, online=False)


COMMANDS = (new, join, solo, resume, watch, learn)
