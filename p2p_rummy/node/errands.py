"""What a program does for others in the background, for as long as it is on the network."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from p2p_rummy.errors import RummyError
from p2p_rummy.store.home import Home

_AFTER_S = 1.5  # so that the first screen, or the first deal, does not wait for it


@asynccontextmanager
async def running_errands(home: Home, interface: str | None) -> AsyncIterator[None]:
    """Hand this home's finished games to the seats that missed their end, while the block runs."""

    async def run() -> None:
        await asyncio.sleep(_AFTER_S)
        from p2p_rummy.node.courier import Courier  # it loads the network's libraries

        with suppress(RummyError):  # whatever the person has come to do will report that
            await Courier(home, interface).run()

    task = asyncio.create_task(run())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
    if not task.cancelled():
        task.result()
