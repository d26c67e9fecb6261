"""Changing who is at the table, by a vote of all who remain."""
