"""A made-up language that is 40% longer than English, and has no ASCII letters.

It has just the messages that Babel extracts, so any English on a screen has slipped past the
catalogue. It can be read back, so that a test may go by English labels.
"""

import io
import re
from functools import cache
from gettext import GNUTranslations
from string import Formatter, ascii_letters

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from p2p_rummy.words.viewer import Language
from tests.words.catalogue import extracted

_LETTERS = "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ"
_FILLER = "ъ"
_THERE = str.maketrans(ascii_letters, _LETTERS)
_BACK = str.maketrans(_LETTERS, ascii_letters, _FILLER)


def made_up(english):
    text, owed = "", 0.0
    for words, name, _, _ in Formatter().parse(english):
        for word in re.findall(r"[A-Za-z]+|.", words.replace("{", "{{").replace("}", "}}"), re.S):
            owed += 0.4 * len(word)
            more = round(owed) if word[0] in ascii_letters else 0
            text, owed = text + word.translate(_THERE) + _FILLER * more, owed - more
        text += f"{{{name}}}" if name else ""
    return text


def read_back(text):
    return text.replace(" και ", " and ").replace(" ή ", " or ").translate(_BACK)


@cache
def language():
    catalogue, compiled = Catalog("en", fuzzy=False), io.BytesIO()
    for message in filter(lambda m: m.id and m.context != "date pattern", extracted()):
        forms = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
        catalogue.add(message.id, forms, context=message.context)
    write_mo(compiled, catalogue)
    # Greek lends its lists and dates, which have no ASCII letters either.
    return Language("el", GNUTranslations(io.BytesIO(compiled.getvalue())))
