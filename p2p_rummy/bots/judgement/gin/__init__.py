"""The judgement for a game that is ended by a knock.

- `deadwood` finds a hand's least deadwood exactly, and fast.
- `reading` estimates which cards the other player holds.
- `stages` turns both into inputs.
- `judgement` lists the choices of a decision, and prices the endings.

A hand is a mask here, which `rules/search/bits.py` explains. Aces are low, so it is also a line.
"""
