"""All that a reason can say. A card is *still out* if the player has not seen where it is now."""

from p2p_rummy.facts import Fact


class Claim(Fact, frozen=True):
    """Something about the position that speaks for a move, and that a player can check."""
