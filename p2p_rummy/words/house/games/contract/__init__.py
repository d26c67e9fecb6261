"""The words of Contract Rummy's own house rules, and the pages on which its deals are stated."""

from p2p_rummy.words.house.games.contract.keys import WORDS

__all__ = ["WORDS"]
