"""What is written on the button for a move."""

from collections.abc import Sequence

from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.moves import Add, Discard, Down, Move, Slide, Swap, Take
from p2p_rummy.words.lines import Part, joined, line
from p2p_rummy.words.messages import say, say_as

_BARE = {
    "draw": say_as("from the stock", "Draw"),
    "take": say_as("the discard", "Take"),
    "pass": say_as("decline the discard", "Pass"),
    "allow": say_as("a May I", "Allow"),
    "mayi": say("May I!"),
}
_ANYWAY = {
    "discard": (say("Discard it?"), say("Discard it anyway")),
    "draw": (say("Draw anyway?"), say("Draw anyway")),
    "take": (say("Take anyway?"), say("Take anyway")),
    "pass": (say("Pass anyway?"), say("Pass anyway")),
    "allow": (say("Allow anyway?"), say("Allow anyway")),
    "knock": (say("Knock anyway?"), say("Knock anyway")),
}


def label_of(move: Move) -> Part:
    match move:
        case Down(melds):
            return say("Lay {melds}", melds=melds)
        case Add(cards, meld):
            return say("Add {cards} to meld {meld}", cards=cards, meld=meld)
        case Swap(card, meld):
            return onto_a_meld("swap", [card], meld)
        case Slide(card, meld, True):
            return say("Slide {card} in meld {meld} high", card=card, meld=meld)
        case Slide(card, meld):
            return say("Slide {card} in meld {meld} low", card=card, meld=meld)
        case Discard(card):
            return say("Discard {card}", card=card)
        case Take(_, Down() | Add()):
            return say("Take {card}", card=told_apart(move, [move]))
    # A game's own move has its label among the view's offers. Any other is written as it is typed.
    return _BARE.get(move.verb) or line(move.written)


def onto_a_meld(verb: str, cards: Sequence[Card], meld: int | None) -> Part:
    """Label a swap, a slide or an add. With no `meld`, the person will be asked which."""
    card, number = cards[0], len(cards)
    if verb == "swap" and meld:
        return say("Swap {card} in meld {meld}", card=card, meld=meld)
    if verb == "swap":
        return say("Swap {card} in a meld…", card=card)
    if verb == "slide" and meld:
        return say("Slide {card} in meld {meld}", card=card, meld=meld)
    if verb == "slide":
        return say("Slide {card} in a meld…", card=card)
    if number > 1 and meld:
        return say("Add these {number} to meld {meld}", number=number, meld=meld)
    if number > 1:
        return say("Add these {number} to a meld…", number=number)
    if meld:
        return say("Add {cards} to meld {meld}", cards=card, meld=meld)
    return say("Add {card} to a meld…", card=card)


def told_apart(move: Move, among: Sequence[Move]) -> Part:
    """Label one reading of a typed move by what the other readings may not share."""
    match move:
        case Down(melds):
            cards = [laid for meld in melds for laid in meld]
            return joined([laid for laid in cards if not _in_all(laid, among)] or cards)
        case Add(laid, meld):
            return say("{cards} to meld {meld}", cards=laid, meld=meld)
        case Swap(card, meld):
            return say_as("swap it in that meld", "{card} in {meld}", card=card, meld=meld)
        case Slide(card, meld, True):
            return say_as("slide it in that meld", "{card} in {meld} high", card=card, meld=meld)
        case Slide(card, meld):
            return say_as("slide it in that meld", "{card} in {meld} low", card=card, meld=meld)
        case Take(depth, Down(melds)):
            # Translators: So many discards are taken, and these melds are laid at once.
            return say("{depth} down {melds}", depth=depth, melds=melds)
        case Take(depth, Add(laid, meld)):
            # Translators: So many discards are taken, and these cards are added to that meld.
            return say("{depth} add {cards} to {meld}", depth=depth, cards=laid, meld=meld)
    return line(move.details) or label_of(move)


def _in_all(laid: object, moves: Sequence[Move]) -> bool:
    return all(isinstance(m, Down) and any(laid in meld for meld in m.melds) for m in moves)


def anyway(move: Move) -> tuple[Part, Part]:
    """Return the question about a move that looks like a slip, and the label that insists on it."""
    return _ANYWAY.get(move.verb, (say("Do it anyway?"), say("Do it anyway")))
