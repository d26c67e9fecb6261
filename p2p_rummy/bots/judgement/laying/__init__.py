"""The judgement for the games in which cards are laid: basic, Contract, Rommé and 500.

Each module builds on those before it:

- `stacks` holds a collection of cards in one integer, so that a few shifts can search it.
- `cover` estimates how much of a hand could be laid.
- `reading` works out which cards may still come, and which the other players want.
- `prospects` estimates the chance of making the contract.
- `table`, `progress`, `giving`, `opening` and `pile` turn all of that into inputs.
- `endings` says how a hand can end, and what that scores.
- `stages` says which inputs each stage of play has.
- `judgement` lists the choices of a decision.

A *mask*, a *line* and a *stack* are three ways to hold cards as bits: see `stacks`. A *natural*
card is one that is not wild.
"""
