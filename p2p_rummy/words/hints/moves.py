"""A move as a person would name it. In English that is also a way to type it."""

from p2p_rummy.rules.moves import (
    Add,
    Allow,
    Discard,
    Down,
    Draw,
    MayI,
    Move,
    Pass,
    Slide,
    Swap,
    Take,
)
from p2p_rummy.words.hints.gin import knock
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say_as

_BARE: dict[Move, Part] = {
    Draw(): say_as("a move", "draw"),
    Take(): say_as("a move", "take"),
    MayI(): say_as("a move", "May I"),
    Pass(): say_as("a move", "pass"),
    Allow(): say_as("a move", "allow"),
}


def spoken(move: Move) -> Part:
    match move:
        case Discard(card=card):
            return say_as("a move", "discard {card}", card=card)
        case Down(melds):
            return say_as("a move", "down {melds}", melds=melds)
        case Add(cards, meld):
            return say_as("a move", "add {cards} to {meld}", cards=cards, meld=meld)
        case Swap(card, meld):
            return say_as("a move", "swap {card} in {meld}", card=card, meld=meld)
        case Slide(card, meld, high=True):
            return say_as("a move", "slide {card} in {meld} high", card=card, meld=meld)
        case Slide(card, meld):
            return say_as("a move", "slide {card} in {meld} low", card=card, meld=meld)
        case Take(depth, Down(melds)):
            return say_as("a move", "take {depth} down {melds}", depth=depth, melds=melds)
        case Take(depth, Add(cards, meld)):
            return say_as(
                "a move", "take {depth} add {cards} to {meld}", depth=depth, cards=cards, meld=meld
            )
    return _BARE.get(move) or knock(move)
