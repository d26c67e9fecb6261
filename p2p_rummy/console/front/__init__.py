"""The terminal: the full screen and --plain, either of which can show any scene."""
