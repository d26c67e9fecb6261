"""Frames, each of which tells a page all that it is to show, in its viewer's words.

`shapes` has their types, and `words` has what the page says whatever is on show.
"""
