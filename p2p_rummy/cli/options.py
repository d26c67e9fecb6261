"""The options that several commands share."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from p2p_rummy.text import MAX_NAME_CHARS, typed_name

if TYPE_CHECKING:
    from p2p_rummy.node.plans import Options
    from p2p_rummy.rules.ruleset import Rules
    from p2p_rummy.store.home import Home

F = TypeVar("F", bound=Callable[..., Any])
# The last home here is named in advice, and an unexpected error is written to a file in it.
HOME_IN_USE: list["Home"] = []
_WATCHABLE_PACE_S = 0.9


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self) -> None:
        super().__init__(min=0)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if not math.isfinite(seconds):
            raise click.BadParameter("it must be a number.", ctx, param)
        return seconds


def _name(context: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is not None and not typed_name(value):
        raise click.BadParameter(f"a name has 1 to {MAX_NAME_CHARS} visible characters.")
    return value and typed_name(value)


def complete_rules(context: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from p2p_rummy.rules.catalogue import PRESETS

    presets = [name for name in PRESETS if name.startswith(typed)]
    return presets or [CompletionItem(typed, type="file")]


home_option = click.option(
    "--home",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    envvar="P2P_RUMMY_HOME",
    help="Where your settings and games are kept.",
)
interface_option = click.option(
    "--interface",
    metavar="ADDR",
    envvar="P2P_RUMMY_INTERFACE",
    help="Listen, announce and browse on this local address only.",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 47800, or the next free."
)
plain_option = click.option("--plain", is_flag=True, help="Lines in and out, with no full screen.")
ascii_option = click.option("--ascii", is_flag=True, help="No characters outside ASCII.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_PLAY_OPTIONS = (
    click.option("--name", callback=_name, help="Your name at this table."),
    home_option,
    interface_option,
    port_option,
    plain_option,
    ascii_option,
    click.option(
        "--level",
        type=click.Choice(["easy", "steady", "sharp"], case_sensitive=False),
        help="How well your bots play. Default: steady.",
    ),
    click.option("--autoplay", is_flag=True, help="A bot plays your seat, and prints JSON events."),
    click.option(
        "--let-in", is_flag=True, help="With --autoplay: agree to whoever asks to be dealt in."
    ),
    click.option("--pace", type=Seconds(), help="A bot's pause before each draw and discard."),
    click.option(
        "--give-up-after",
        type=Seconds(),
        default=120.0,
        help="With --autoplay: go on without a seat that is missing this long. Default: 120.",
    ),
)


def play_options(command: F) -> F:
    for option in reversed(_PLAY_OPTIONS):
        command = option(command)
    return command


def open_home(path: Path | None) -> "Home":
    from p2p_rummy.store.home import Home

    home = Home(path)
    HOME_IN_USE.append(home)
    return home


def read_rules(source: str, home: Path | None) -> "Rules":
    from p2p_rummy.store.rulebook import Rulebook

    return Rulebook(open_home(home)).load(source)


def read_options(flags: dict[str, Any], online: bool = True) -> "Options":
    from p2p_rummy.node.plans import Options

    if online:
        from p2p_rummy.net.interfaces import check_interface

        check_interface(flags["interface"])
    home, pace = open_home(flags["home"]), flags["pace"]
    piped = not (flags["autoplay"] or sys.stdin.isatty())
    if notice := home.set_damaged_settings_aside(piped):
        click.echo(notice, err=True)
    return Options(
        home=home,
        notice=notice,
        name=flags["name"] or home.settings().name,
        interface=flags["interface"],
        port=flags["port"],
        level=flags["level"],
        pace_s=pace if pace is not None else 0.0 if flags["autoplay"] else _WATCHABLE_PACE_S,
        autoplay=flags["autoplay"],
        give_up_after_s=flags["give_up_after"],
        let_in=flags["let_in"],
    )
