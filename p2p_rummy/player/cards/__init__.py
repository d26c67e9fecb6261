"""The person's own cards: how they lie, what a typed move means, and what is staged."""
