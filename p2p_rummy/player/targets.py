"""The places on the table that can be tapped just now, and the line that each then sends."""

from collections.abc import Mapping
from typing import NamedTuple

from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.questions.turn import legal_readings
from p2p_rummy.rules.cards import spell
from p2p_rummy.rules.moves import Add, Allow, Discard, Draw, Slide, Swap, Take
from p2p_rummy.rules.view import View


class Targets(NamedTuple):
    stock: str = ""
    takes: Mapping[int, str] = {}  # A discard goes by its depth in the pile, counted from 1.
    pile: str = ""  # discards the card that is picked
    melds: Mapping[int, str] = {}  # by meld number: puts the picked cards on that meld
    own_place: str = ""  # lays the picked cards as new melds


def targets(player: LocalPlayer) -> Targets:
    def one(command: str) -> str:
        return command if command and player.welcomes(command) else ""

    def each(commands: Mapping[int, str]) -> dict[int, str]:
        return {at: command for at, command in commands.items() if one(command)}

    stock, takes, pile, melds, own_place = _legal_targets(player)
    return Targets(one(stock), each(takes), one(pile), each(melds), one(own_place))


def _legal_targets(player: LocalPlayer) -> Targets:
    turn, view, picked = player.turn, player.turn.view, player.hand.picked
    if not view or not turn.asked or not turn.is_mine or player.dialogue.aside:
        return Targets()
    if view.phase != "play":
        return _for_the_draw(view)
    if not picked:
        return Targets()
    cards, melds = spell(picked), {}
    # Where a card could go on a meld in several ways, to free its wild is the best of them.
    for verb, to in (("slide", "in"), ("add", "to"), ("swap", "in")):
        for move in legal_readings(view, verb, cards):
            assert isinstance(move, Add | Swap | Slide)
            melds[move.meld] = f"{verb} {cards} {to} {move.meld}"  # no words
    may_discard = len(picked) == 1 and view.allows(Discard(picked[0]))
    may_lay = len(picked) > 2 and legal_readings(view, "down", cards)
    return Targets(
        pile=str(Discard(picked[0])) if may_discard else "",
        melds=melds,
        own_place=f"down {cards}" if may_lay else "",  # no words
    )


def _for_the_draw(view: View) -> Targets:
    stock = next((move.verb for move in (Draw(), Allow()) if view.allows(move)), "")
    takes = {depth: f"take {depth} cards" for depth in view.takes}  # no words
    return Targets(stock, takes | ({1: "take"} if view.allows(Take()) else {}))
