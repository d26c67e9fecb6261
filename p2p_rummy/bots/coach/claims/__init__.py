"""All that a reason can say. A card is *still out* if the player has not seen where it is now."""

from typing import Protocol

from p2p_rummy.rules.game import Namer


class Claim(Protocol):
    def said(self, name: Namer) -> str:
        """Return the claim as a clause, which can follow "because" or stand as a sentence."""
