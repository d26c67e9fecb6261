"""Whole sets of house rules: built from a file or a preset, drafted in a form, and put in words."""
