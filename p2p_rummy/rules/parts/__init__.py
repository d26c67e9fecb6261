"""The parts from which a game builds its turn. Each function returns a new position."""
