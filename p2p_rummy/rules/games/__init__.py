"""What differs between the games. The engine asks `rules.game`, and never which game it is."""
