"""The one layer that puts things into words.

- A *message* is a whole sentence or label from the catalogue, with named values. It stays in no
  language until it is shown. `messages.py` makes them.
- A *fact* comes from the core. `wording.py` finds its message, in the module that its kind names.
- The *viewer* is whoever the running task is serving, with their language and their front.
- `lines.py` turns all of these into styled text for the viewer, in which a card is still a card.
"""
