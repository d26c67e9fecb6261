"""All that a page may send."""

from typing import Annotated

import msgspec
from msgspec import Meta

from p2p_rummy.player.dialogue import MAX_TYPED_CHARS

MAX_MESSAGE_BYTES = 8 * 1024
_Text = Annotated[str, Meta(max_length=MAX_TYPED_CHARS)]


class _Message(msgspec.Struct, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    pass


class Enter(_Message):
    """This is a line such as the console's buttons send. It counts only in the state it names."""

    state: _Text
    line: _Text


class Pick(_Message):
    """The person has picked the cards at these places of the hand `cards`, and no others."""

    cards: _Text
    places: Annotated[list[int], Meta(max_length=256)]


class Say(_Message):
    text: _Text


class Dismiss(_Message):
    """The person has closed the page or the message that was on show."""


class Recall(_Message):
    """The page lacks the lines of the story that come just before this one. With 0 it has all."""

    before: Annotated[int, Meta(ge=0)]


class Look(_Message):
    """A page says this every two seconds, and is answered. So each hears the other."""

    looking: bool


class Drawn(_Message):
    """The page's script has failed to draw a frame. With no error, it has drawn one again."""

    error: _Text


Message = Enter | Pick | Say | Dismiss | Recall | Look | Drawn
read_message = msgspec.json.Decoder(Message).decode
