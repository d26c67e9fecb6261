"""One person at a table, with no terminal in it: snapshots and typed lines in, requests out."""
