"""Searches for what to do in a turn. They try each move on the engine, so all of it is legal."""
