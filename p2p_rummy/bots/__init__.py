"""From one seat's view to a move."""
