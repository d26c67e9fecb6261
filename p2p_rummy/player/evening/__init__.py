"""All that a person can do around a table: menus, forms, return matches, and looking back.

Each function here shows scenes on a front, and waits for what the person chooses.
"""
