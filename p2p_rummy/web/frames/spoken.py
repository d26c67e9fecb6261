"""What a screen reader says for a card, and for each picture on the table."""

from collections.abc import Sequence

from p2p_rummy.rules.cards import JOKER, RANK_NAMES, Card, Laid
from p2p_rummy.rules.melds import Meld
from p2p_rummy.words.lines import as_text
from p2p_rummy.words.messages import Message, say, say_as, say_n

_NAMES = {
    "AC": say("ace of clubs"),
    "JC": say("jack of clubs"),
    "QC": say("queen of clubs"),
    "KC": say("king of clubs"),
    "AD": say("ace of diamonds"),
    "JD": say("jack of diamonds"),
    "QD": say("queen of diamonds"),
    "KD": say("king of diamonds"),
    "AH": say("ace of hearts"),
    "JH": say("jack of hearts"),
    "QH": say("queen of hearts"),
    "KH": say("king of hearts"),
    "AS": say("ace of spades"),
    "JS": say("jack of spades"),
    "QS": say("queen of spades"),
    "KS": say("king of spades"),
    str(JOKER): say_as("the name of a card", "joker"),
}


def card_name(card: Card) -> Message:
    if name := _NAMES.get(str(card)):
        return name
    number = RANK_NAMES[card.rank]
    match card.suit:
        case "C":
            return say("{number} of clubs", number=number)
        case "D":
            return say("{number} of diamonds", number=number)
        case "H":
            return say("{number} of hearts", number=number)
    return say("{number} of spades", number=number)


def spoken_meld(number: int, meld: Meld, laid_by: Sequence[str], is_lit: bool) -> str:
    cards = tuple(map(_laid_card, meld.cards, laid_by))
    if is_lit and meld.kind == "set":
        return as_text(say("Put on meld {number}, a set: {cards}", number=number, cards=cards))
    if is_lit:
        return as_text(say("Put on meld {number}, a run: {cards}", number=number, cards=cards))
    if meld.kind == "set":
        return as_text(say("Meld {number}, a set: {cards}", number=number, cards=cards))
    return as_text(say("Meld {number}, a run: {cards}", number=number, cards=cards))


def _laid_card(laid: Laid, by: str) -> Message:
    card = card_name(laid.card)
    if not laid.wild:
        return say("{card} laid by {name}", card=card, name=by) if by else card
    face = card_name(laid.face)
    if by:
        return say("{card} as {face} laid by {name}", card=card, face=face, name=by)
    # Translators: A wild card, and the card that it stands for.
    return say("{card} as {face}", card=card, face=face)


def spoken_hand(known: Sequence[Card], held: int) -> str:
    hidden = [say("a card that is never shown")] * (held - len(known))
    # Translators: The cards that a player has in their hand.
    return as_text(say("Holds {cards}", cards=(*map(card_name, known), *hidden)))


def spoken_stock(size: int, is_lit: bool) -> str:
    return as_text(
        say_n("Draw from the stock, {count} card", "Draw from the stock, {count} cards", size)
        if is_lit
        else say_n("Here is the stock, {count} card", "Here is the stock, {count} cards", size)
    )


def spoken_discard(card: Card, above: int, is_lit: bool) -> str:
    name = card_name(card)
    if not is_lit:
        return as_text(say_as("a card on the discard pile", "Discard: {card}", card=name))
    if not above:
        return as_text(say("Take {card}", card=name))
    return as_text(
        say_n(
            "Take {card} and {count} card on it",
            "Take {card} and {count} cards on it",
            above,
            card=name,
        )
    )
