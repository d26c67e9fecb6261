"""The bots, which choose a move from one seat's view, and the hints that share their judgement."""
