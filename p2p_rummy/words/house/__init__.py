"""House rules in words: the form, the prose of a rule set, and why one is refused.

Each key that `rules/` declares has one entry, in `shared.py`, `wilds.py` or its game's module under
`games/`. `keys.py` gathers them.
"""
