"""Exact searches over a hand: its best melds, and its distance to the contract."""
