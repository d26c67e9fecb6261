"""Whole sets of house rules: built from a file or a preset, and turned back into settings."""
