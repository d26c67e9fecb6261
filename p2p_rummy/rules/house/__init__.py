"""House rules: what can be set, how it is read, and how it is put in words."""
