"""Every message in the source, as Babel extracts it."""

from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

import p2p_rummy

SOURCE = Path(p2p_rummy.__file__).parent
_KEYWORDS = {"say": (1,), "say_n": (1, 2), "say_as": ((1, "c"), 2)}


@cache
def extracted():
    catalogue = Catalog(project="p2p-rummy")
    found = extract_from_dir(
        SOURCE, keywords=_KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for path, _, english, comments, context in found:
        catalogue.add(english, None, [(path, None)], auto_comments=comments, context=context)
    return catalogue


def names_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}
