"""Whom the words are for.

One program may serve several people, each in a task of their own. So the viewer is a context
variable: a task or a thread keeps that of the code which started it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Literal, NamedTuple


class Language(NamedTuple):
    locale: str  # Babel's name for it, which decides how lists and dates are written
    catalogue: NullTranslations


ENGLISH = Language("en_GB", NullTranslations())


class Viewer(NamedTuple):
    language: Language = ENGLISH
    # At the "shell", a command prints and ends, and its flags are the way to change anything.
    front: Literal["shell", "screen", "plain", "page"] = "shell"
    is_guest: bool = False  # They play on someone else's computer, and can't get at its files.

    @property
    def types(self) -> bool:
        """Whether to tell them what to type. On a page they tap."""
        return self.front != "page"


_current = ContextVar("viewer", default=Viewer())  # noqa: B039
viewer = _current.get


@contextmanager
def viewing(who: Viewer) -> Iterator[None]:
    token = _current.set(who)
    try:
        yield
    finally:
        _current.reset(token)
