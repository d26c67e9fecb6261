"""The reasons that hints and reviews give for a move.

A reason is made of *claims*. Each is a small record of one fact about the position, which a player
can check on the screen. `claims/` has them all, `words/hints/` has their words, and the tests check
each kind against the position by other means.

A claim is chosen in two steps. The judgement, by which `sharp` plays, says which *factor* put the
move ahead of a rival move: the hand's progress, say, or what a discard gives away. Then a fact
about that factor is looked for, and it must favour the move over the same rival. If there is none,
the next factor is tried, and then the next rival. If nothing is found, the reason says so.

- `uses` works out what a card is good for, as a player would.
- `deciding` asks the judgement what decided a choice.
- `discards`, `lays`, `draws` and `knocks` each find the claims for one kind of move.
- `reasons` picks among those, and adds how the turn goes on.
"""
