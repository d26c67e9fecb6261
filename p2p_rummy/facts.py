"""What the program has to tell, before it is put into anyone's language."""

from importlib import import_module
from typing import ClassVar

from msgspec import Struct


class Fact(Struct, frozen=True):
    """A kind with values, such as a refusal or a notice. Code goes by the kind, never the words."""

    # The module of `words/` that has the sentence for this kind. It is loaded when first needed.
    worded_in: ClassVar[str]

    def __str__(self) -> str:
        # The core never asks for this. It is for a Python caller who prints an error.
        text: str = import_module("p2p_rummy.words.lines").as_text(self)
        return text
