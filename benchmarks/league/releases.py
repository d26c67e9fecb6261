"""The `sharp` of an earlier release, from the git history. It knows that release's presets."""

import importlib
import io
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from p2p_rummy import Move, View, parse_move
from p2p_rummy.rules import events

RELEASE_1, RELEASE_2 = "4ca862e", "733a2c2"
_PRESETS = {
    RELEASE_1: ("basic", "contract", "classic"),
    RELEASE_2: ("basic", "contract", "classic", "shanghai", "liverpool", "may-i"),
}
# Those releases knew an event by a word.
_ACTIONS = {
    events.TurnBegan: "turn", events.LeftTheDiscard: "declined", events.TookDiscards: "took",
    events.AskedMayI: "asked", events.PassedMayI: "passed", events.Bought: "bought",
    events.Drew: "drew", events.DrewPenalty: "penalty", events.LaidMeld: "melded",
    events.LaidOff: "added", events.Swapped: "swapped", events.Slid: "slid",
    events.Discarded: "discarded", events.StockReshuffled: "reshuffled",
    events.PileTurnedOver: "turned",
}  # fmt: skip


class FormerSharp:
    def __init__(self, commit: str) -> None:
        self._commit = commit

    def move(self, view: View) -> Move:
        old, position = _release(self._commit), view.position
        fields = {name: getattr(position, name) for name in old.Position.__struct_fields__}
        fields |= {
            "rules": old.presets[position.rules.based_on],
            "phase": old.Phase(view.phase),
            "hands": {seat: tuple(map(old.held, hand)) for seat, hand in position.hands.items()},
            "discards": tuple(map(old.held, position.discards)),
            "melds": tuple(map(old.meld, position.melds)),
            "history": tuple(map(old.event, position.history)),
        }
        seen = old.View(view.seat, old.Position(**fields), old.deck(view.deck), view.scores)
        return parse_move(str(old.Sharp().move(seen)))


@cache
def _release(commit: str) -> SimpleNamespace:
    """Load a release. Its modules have the same names as ours, so ours stand aside meanwhile."""

    def take_out() -> dict:
        names = [name for name in sys.modules if name.partition(".")[0] == "p2p_rummy"]
        return {name: sys.modules.pop(name) for name in names}

    command = ["git", "-C", Path(__file__).parents[2], "archive", commit, "p2p_rummy"]
    archive, ours = subprocess.check_output(command), take_out()
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        sys.path.insert(0, folder)
        old = _parts_of_the_release(commit)
        sys.path.remove(folder)
    take_out()
    sys.modules.update(ours)
    return old


def _parts_of_the_release(commit: str) -> SimpleNamespace:
    """Import its bot and its types, and make the functions that turn our values into its own."""
    api, position, cards, melds, sharp = (
        importlib.import_module(f"p2p_rummy{name}")
        for name in ("", ".rules.position", ".rules.cards", ".rules.melds", ".bots.sharp")
    )
    if commit != RELEASE_1:
        # The weights must be read while their file is there.
        importlib.import_module("p2p_rummy.bots.judgement.worth").fitted()

    @cache
    def held(item):
        if isinstance(item, int):
            return item
        return cards.Card(*item) if isinstance(item[0], int) else cards.Laid(*map(held, item))

    return SimpleNamespace(
        Sharp=sharp.Sharp,
        View=api.View,
        Position=position.Position,
        Phase=position.Phase,
        presets={name: api.load_rules(name) for name in _PRESETS[commit]},
        held=held,
        deck=cache(lambda deck: tuple(map(held, deck))),
        meld=cache(lambda meld: melds.Meld(meld.kind, tuple(map(held, meld.cards)))),
        event=cache(
            lambda e: position.Event(_ACTIONS[type(e)], e.seat, tuple(map(held, e.cards)), e.meld)
        ),
    )
