"""The judgement for Gin, where nothing is laid until a knock ends the hand.

- `deadwood` finds a hand's least deadwood exactly, and fast.
- `guesses` estimates which cards the other player holds.
- `stages` turns both into inputs.
- `judgement` lists the choices of a decision, and prices the endings.

A hand is a *mask* here: an integer with one bit for each card. `rules/search/bits.py` explains it.
"""

from p2p_rummy.bots.judgement.games.gin.judgement import GinJudgement

JUDGEMENT = GinJudgement
