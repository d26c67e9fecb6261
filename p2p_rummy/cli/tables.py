"""The `tables` command."""

import asyncio
import json

import click

from p2p_rummy.net.addresses import check_interface
from p2p_rummy.net.directory import Directory, Listing
from p2p_rummy.text import listing


def list_tables(wait_s: float, as_json: bool, interface: str | None) -> None:
    check_interface(interface)
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        found = runner.run(_listen(wait_s, interface, show=not as_json))
    if as_json:
        click.echo(json.dumps([_as_json(table) for table in found]))
    elif not found:
        click.echo("No tables found. Open one with 'p2p-rummy new', or try 'p2p-rummy doctor'.")


async def _listen(wait_s: float, interface: str | None, show: bool) -> list[Listing]:
    shown: set[str] = set()

    def show_new() -> None:
        for table in directory.tables:
            if table.sign.id not in shown:
                shown.add(table.sign.id)
                about = f"{table.name}: {table.rules} with {listing(table.players)}"
                click.echo(f"{table.sign.id[:8]}  {table.status:8} {about}  {table.addresses[0]}")

    async with Directory(interface, show_new if show else None) as directory:
        await asyncio.sleep(wait_s)
        for problem in directory.problems:
            click.echo(problem, err=True)
        return directory.tables


def _as_json(table: Listing) -> dict[str, object]:
    return {
        "id": table.sign.id,
        "name": table.name,
        "rules": table.rules,
        "players": table.players,
        "open": table.sign.open,
        "addresses": table.addresses,
    }
