"""The reasons that hints and reviews give for a move.

A reason is made of *claims*. Each is a small record of one fact about the position, which a player
can check on the screen, and it knows its own words. `claims/` has them all, and the tests check
each kind against the position by other means.

A claim is chosen in two steps. The judgement says which factor put the move ahead of a rival move.
Then a fact about that factor is looked for, and it must favour the move over the same rival. If
there is none, the next factor is tried, and then the next rival. If nothing is found, the reason
says so.

- `uses` works out what a card is good for, as a player would.
- `deciding` asks the judgement what decided a choice.
- `discards`, `lays`, `draws` and `knocks` each find the claims for one kind of move.
- `reasons` picks among those, and joins the claims into sentences.
"""
