"""The scene at a table: its picture, its keys, and its plain lines."""
