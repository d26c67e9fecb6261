"""The people at the table: who is known, who is missing, and what they are asking for."""
