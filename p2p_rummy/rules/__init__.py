"""Cards, melds, rule sets and the engine. Pure, and free of cryptography."""
