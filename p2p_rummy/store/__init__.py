"""Files: settings, saved games, logs and house rules."""
