"""The words of each game's own house rules. Each module or package here has them as `WORDS`."""
