"""The keys of house rules: how one is declared, read and asked, and those that all games share."""
