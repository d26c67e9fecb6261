"""The people's names, and whatever else on their screens is the same in every language."""

import re
from functools import cache

from p2p_rummy.bots.levels import BOT_NAMES
from p2p_rummy.peer.lobby.words import WORDS
from p2p_rummy.player.commands import COMMANDS
from p2p_rummy.rules.catalogue import PRESETS
from p2p_rummy.rules.house.build import preset

NAMES = (
    "Gran",
    "Wolfeschlegelsteinhausenberger",
    "علی\u200cرضا",
    "שרה",
    "Zoë Née",
    "<img src=x onerror=alert(1)>",
    "山田太郎",
    "Maria de los Ángeles Fernández",
    "👨\u200d🔧 Joe",
    "Priya",
    "Mehr\u200cdad",
    "Hal",
)

_OTHER_DATA = "Junior, Mehrdad, hello, hi, Test table, bot"
_CARD_OR_KEY = re.compile(r"(\d*|[AJQK])[CDHS]|JK|[AJQK]|[0-9a-f]{4}")
_TO_TYPE = re.compile(r"^  [a-z][^:\n]*: ", re.M)  # as --plain begins each choice


@cache
def _data():
    presets = (preset(name).name for name in PRESETS)
    return " ".join([*NAMES, *BOT_NAMES, *presets, _OTHER_DATA]).lower()


@cache
def _is_data(word):
    """A name may be in capitals, or be cut short anywhere."""
    is_a_name = re.search(f"(?<![a-z]){word.lower()}", _data())
    return is_a_name or word in WORDS or word in COMMANDS or _CARD_OR_KEY.fullmatch(word)


def english_in(text):
    words = re.findall(r"[0-9]*[A-Za-z][A-Za-z0-9]*", _TO_TYPE.sub("", text))
    return {word for word in words if not _is_data(word)}
