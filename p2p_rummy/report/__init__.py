"""What people are told about rules, positions and logs, outside a game."""
