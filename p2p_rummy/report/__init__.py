"""Verifying log files, and telling people what was found."""
