"""Changing who is at the table, by a vote of all who remain.

The decisions are pure functions of the `facts`: `fork_choice` says which step follows a head,
`voting` and `proposing` say what to sign, and `waiting` says who holds the table up. `Branch` and
`Voter` gather the facts, and act on the answers. The other modules keep what people have asked for.
"""
