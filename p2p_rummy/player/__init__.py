"""All that a person can do in the program, with no terminal involved.

At a table, snapshots from the machine and typed lines come in, and requests to the machine go out.
"""
