"""What each move is worth, in points. `sharp`, hints and reviews all go by this judgement.

No hand is played out. For each choice, the situation that would follow is described by named
numbers. Small fitted networks turn those into the lead that the seat can expect in this hand, and
the chance of each way in which it may end. The totals then say what those are worth for the game.

- `games` has each game's judgement, under the game's name. Callers start there.
- `laying` has what is shared by the games in which cards are laid on the table.
- `features` says how a situation is described.
- `networks` holds the networks, whose weights are in `weights/`.
- `stakes` prices the endings of a hand by the chance of winning the game.
- `options` puts those together into the worth of a choice.

Throughout, an *out* is a card that would help a hand and may still come. `unit` is the points of an
average card. Points are divided by it, so that the same weights serve any card values.
"""
