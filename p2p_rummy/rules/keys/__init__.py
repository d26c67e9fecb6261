"""The keys of house rules: how one is declared and read, and those that all games share."""
