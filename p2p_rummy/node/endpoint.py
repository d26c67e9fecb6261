"""How a machine is to appear on the network."""

from typing import NamedTuple

from p2p_rummy.peer.keyring import Keyring


class Endpoint(NamedTuple):
    keyring: Keyring
    interface: str | None
    port: int | None
    listens: bool
    look_at: tuple[str, ...]  # The person says that other machines will be at these addresses.
