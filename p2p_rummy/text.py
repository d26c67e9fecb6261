"""Text that comes from people or is shown to them: cleaning it and comparing it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MAX_NAME_CHARS = 32
MAX_TITLE_CHARS = 48
MAX_CHAT_CHARS = 300

# Controls, invisible and bidi formatting, separators, surrogates, variation
# selectors and tags. They are spelled out, because what a charter may hold must not depend on
# Python's Unicode tables.
_UNSAFE_RANGES = (
    (0x0000, 0x001F),
    (0x007F, 0x00A0),
    (0x00AD, 0x00AD),
    (0x061C, 0x061C),
    (0x180E, 0x180E),
    (0x200B, 0x200F),
    (0x2028, 0x202E),
    (0x2060, 0x206F),
    (0xD800, 0xDFFF),
    (0xFE00, 0xFE0F),
    (0xFEFF, 0xFEFF),
    (0xFFF9, 0xFFFB),
    (0xE0000, 0xE01EF),
)
JOINERS = "\u200c\u200d"
# A joiner is out of place at either end of a word, and after another.
_STRAY_JOINERS = re.compile(
    f"(?<![^ {JOINERS}])[{JOINERS}]+|[{JOINERS}]+(?![^ {JOINERS}])(?![{JOINERS}])"
)
# Letters and signs that show as blanks: the Hangul fillers, and an empty Braille
# cell.
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800", " "))


@lru_cache(maxsize=1024)
def _unsafe(char: str) -> bool:
    return any(low <= ord(char) <= high for low, high in _UNSAFE_RANGES)


def is_clean(text: str, limit: int) -> bool:
    """Tell whether `text` may stand as a name, a title or a line of chat."""
    return 0 < len(text) <= limit and text == text.strip(" ") and not any(map(_unsafe, text))


def clean(text: str, limit: int = 2000) -> str:
    """Return `text` as one line of at most `limit` characters that can't steer a terminal."""
    kept = "".join(c for c in " ".join(text[: limit * 4].split()) if not _unsafe(c))
    return unicodedata.normalize("NFC", " ".join(kept.split()))[:limit].strip()


def spelt(text: str, limit: int = 2000) -> str:
    """Return the text as `clean` does, but keep each joiner that stands between two characters.

    Persian and the scripts of India need those to spell a word, and so do some emoji.
    """
    marked = "".join(
        c for c in " ".join(text[: limit * 4].split()) if c in JOINERS or not _unsafe(c)
    )
    kept = unicodedata.normalize("NFC", " ".join(_STRAY_JOINERS.sub("", marked).split()))
    return kept[:limit].strip(f" {JOINERS}")


def is_spelling_of(spelling: str, name: str) -> bool:
    """Tell whether a text is the name with joiners between some of its characters."""
    return name != spelling and _bare(spelling) == name and not _STRAY_JOINERS.search(spelling)


def _bare(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, JOINERS)))


def typed_name(text: str) -> str:
    """Return the name that a person has typed, or "" if it is too long or nothing of it shows."""
    name = spelt(text.translate(_BLANKS))
    shows = any(not unicodedata.category(char).startswith(("M", "C", "Z")) for char in name)
    return name if shows and len(name) <= MAX_NAME_CHARS else ""


def as_keys(text: str) -> str:
    """Return what a command or a number says, in whichever input method or digits it was typed."""
    plain = clean(unicodedata.normalize("NFKC", text))
    return "".join(str(unicodedata.decimal(char, char)) for char in plain)


def is_latin(word: str) -> bool:
    """Tell whether a word has no letters of another script, as a wrong keyboard layout gives."""
    return all(unicodedata.name(char, "").startswith("LATIN") for char in word if char.isalpha())


def folded(name: str) -> str:
    """Return the form in which names are compared, which ignores case and Unicode variants."""
    return unicodedata.normalize("NFKC", _bare(name)).casefold().replace("’", "'")


def unaccented(text: str) -> str:
    """Return the text folded and without accents, so that "romme" finds Rommé."""
    return "".join(
        c for c in unicodedata.normalize("NFD", folded(text)) if not unicodedata.combining(c)
    )


def same_name(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.0) -> str | None:
    matches = difflib.get_close_matches(word, list(known), 1, cutoff)
    return matches[0] if matches else None
