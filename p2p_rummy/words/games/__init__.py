"""The words of each game. A module here has the name of its game's module in `rules/games/`."""
