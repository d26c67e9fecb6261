"""Finding the table that a plan asks for, and remembering an address at which it was found."""

from collections.abc import Callable
from contextlib import suppress

from p2p_rummy.net.directory import Directory, Listing
from p2p_rummy.net.search import search
from p2p_rummy.store.addresses import Visit, remember_visit
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home


async def find_tables(
    directory: Directory, home: Home, wanted: str | None, watch: bool, on_wait: Callable[[], None]
) -> list[Listing]:
    """Wait until a table fits `wanted`, and return all that do."""
    tables = await search(directory, wanted, watch, on_wait)
    for table in tables:
        if directory.was_typed(table.addresses[0]):
            # The first menu reports a damaged file. Here it must keep nobody from their game.
            with suppress(StorageError):
                remember_visit(home, Visit(table.addresses[0], table.name))
    return tables
