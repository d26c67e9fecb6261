"""What basic Rummy, Contract Rummy and 500 share: judging a hand whose cards are laid on the table.

`judgement` lists the choices of a decision, and is the place to start. It uses the rest:

- `describing` turns the hand that a choice leaves into the networks' inputs. Those are defined in
  `table`, `progress` and `giving`, and each game adds its own.
- `endings` says how a hand can end, and what that scores.
- `guesses` works out which cards may still come, and which the other players want.
- `melding` estimates how much of a hand could be laid.
- `stacks` holds cards as the bits of an integer, so that those estimates take microseconds.
"""
