"""The scenes on the way to a table."""
