"""The judgement of what each move is worth, in points. `sharp`, hints and reviews all go by it.

No hand is played out. For each choice, the situation that would follow is described by named
numbers. Small fitted networks turn those into the lead that the seat can expect in this hand, and
the chance of each way in which it may end. The totals then say what those are worth for the game.

- `features` says how a situation is described.
- `networks` holds the networks, whose weights are in `weights/`.
- `stakes` prices the endings of a hand by the chance of winning the game.
- `options` puts those together into the worth of a choice.
- `laying` and `gin` each list and describe the choices of their games.
- `games` picks the judgement for a view. Callers start there.

These terms are used throughout:

- An *out* is a card that would help a hand and may still come.
- The *pool* is the number of cards of any kind that may still come.
- An *average card* is the unit for points, so that the same weights serve any card values.
"""
