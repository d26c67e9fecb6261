"""The parts from which a game builds its turn. None of them changes a position in place."""
