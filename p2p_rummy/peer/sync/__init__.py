"""Staying level with the other machines, and knowing which of them are there."""
