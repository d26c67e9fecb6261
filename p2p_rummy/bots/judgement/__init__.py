"""The judgement of what each move is worth, in points. `sharp`, hints and reviews all go by it.

No hand is played out. For each choice, the situation that would follow is described by a row of
numbers, its `Features`. A small fitted network turns those into the points by which the seat can
expect to beat the others in this hand. Each module builds on those before it:

- `stacks` holds a collection of cards in one integer, so that a few shifts can search it.
- `cover` estimates how much of a hand could be laid.
- `reading` works out which cards may still come, and which the other players want.
- `prospects` estimates the chance of making the contract.
- `features` turns all of that into `Features`.
- `worth` holds the networks, whose weights are in `weights.json`.
- `options` lists the choices of a decision and ranks them. Callers start at its `Judgement`.

These terms are used throughout:

- A *mask*, a *line* and a *stack* are three ways to hold cards as bits. See `stacks`.
- A *natural* card is one that is not wild.
- An *out* is a card that would help a hand and may still come.
- The *pool* is the number of cards of any kind that may still come.
- An *average card* is the unit for points, so that the same weights serve any card values.
"""
