"""Cards, melds, rule sets and the engine. The package has no I/O and no cryptography."""
