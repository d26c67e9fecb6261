"""A finding, and the trials that both examinations make."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from p2p_rummy.net.discovery import Announcement, Discovery
from p2p_rummy.net.links import Links
from p2p_rummy.net.tasks import Tasks
from p2p_rummy.peer.keyring import Keyring
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say_as

PATIENCE_S = 3.0
ENCRYPTION = say_as("what the doctor has checked", "Encryption")
TABLE = say_as("what the doctor has checked", "Table")
MDNS = say_as("what the doctor has checked", "mDNS")


class Diagnosis(NamedTuple):
    level: Literal["ok", "note", "problem"]
    topic: Part
    text: Part


async def why_a_call_fails(address: str) -> OSError | None:
    host, _, port = address.partition(":")
    try:
        async with asyncio.timeout(PATIENCE_S):
            _, writer = await asyncio.open_connection(host, int(port))
    except OSError as error:
        return error
    writer.close()
    return None


async def shakes_hands(link: bytes, address: str, interface: str | None) -> bool:
    """Tell whether an encrypted link comes up to the machine with this key, at this address.

    Raise `NetworkError` if this machine can't make encrypted links at all.
    """
    heard, tasks = asyncio.Event(), Tasks()
    caller = Links(Keyring(secrets.token_bytes(32)), interface, tasks, lambda *_: heard.set())
    caller.want(link, [address])
    await _wait(heard)
    await caller.close()
    await tasks.close()
    return heard.is_set()


async def listen(
    interface: str | None, until: Callable[[Announcement], bool], linger_s: float = 0.0
) -> Discovery:
    """Listen to mDNS until a record satisfies `until`, or time is up, and then `linger_s` more.

    Return the closed `Discovery`, which holds what it has heard.
    """
    heard = asyncio.Event()
    discovery = Discovery(interface, lambda record: heard.set() if until(record) else None)
    await _wait(heard)
    await asyncio.sleep(linger_s)
    await discovery.close()
    return discovery


async def _wait(event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), PATIENCE_S)
