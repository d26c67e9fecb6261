"""The words and buttons for the start of a turn, where discards may have to be laid at once."""

from p2p_rummy.player.questions.question import Choice, choice
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.moves import Add, Draw, Take
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.view import View
from p2p_rummy.words.lines import Line, Part, joined, line
from p2p_rummy.words.messages import say, say_n, sentences


def take_choices(view: View) -> list[Choice]:
    """Offer the top discard to keep, if that is allowed, and then each take that lays at once."""
    keeping = [choice(say("Take {card}", card=view.top), "take")] if view.allows(Take()) else []
    laying = (way for ways in view.takes.values() for way in ways)
    return [*keeping, *(Choice(_take_label(view, way), str(way)) for way in laying)]


def start_text(view: View, whole: bool) -> Part:
    """Say where this turn's card can come from. The `whole` text says how each could be laid."""
    pile, keeps = view.position.discards, view.allows(Take())
    if not view.allows(Draw()):
        text = say("The stock is empty, and to pass ends the hand.")
    elif keeps:
        text = say("Draw a card from the stock, or take the discard, {card}.", card=pile[-1])
    else:
        text = say("Draw a card from the stock.")
    ways = [ways[0] for depth, ways in view.takes.items() if depth > 1 or not keeps]
    if not ways:
        return text
    if not whole:
        cards = tuple(pile[-way.depth] for way in ways)
        return sentences(text, say("You could take: {cards}.", cards=cards))
    takes = joined((_how_laid(view, way) for way in ways), "; ")
    # Translators: {takes} is a list such as "7H with 8H 9H; QS for meld 2".
    return sentences(text, say("You could take {takes}.", takes=takes))


def _how_laid(view: View, take: Take) -> Part:
    """Write the deepest card of a take and what it is laid with, as in "7H with 8H 9H"."""
    card, rest = view.position.discards[-take.depth], list(take.from_hand)
    if view.position.opening_to_make(view.seat):
        return say("{card} to open with", card=card)
    rest.remove(card)
    others = tuple(rest)
    if not isinstance(take.laying, Add):
        return say("{card} with {others}", card=card, others=others) if others else card
    meld = take.laying.meld
    if others:
        return say("{card} with {others} for meld {meld}", card=card, others=others, meld=meld)
    return say("{card} for meld {meld}", card=card, meld=meld)


def depth_line(position: Position, view: View | None, depth: int) -> Line:
    """Say what it would mean to take the pile down to this card. `view` is given on one's turn."""
    cards = position.discards[-depth:]
    points = say_n("{count} point", "{count} points", position.rules.worth(cards))
    size = line(say_n("{count} card", "{count} cards", depth), ", ", points)
    if view and (ways := view.takes.get(depth)):
        return line(size, ". ", say("You could lay {cards}", cards=_how_laid(view, ways[0])))
    must_lay = view and view.phase == "draw" and (depth > 1 or not view.allows(Take()))
    return line(size, ". ", say("You can't lay {card}", card=cards[0])) if must_lay else size


def _take_label(view: View, take: Take) -> Part:
    if view.position.opening_to_make(view.seat):
        return say("Take {card} and open", card=view.top)
    laid = _how_laid(view, take)
    if game_of(view.position.rules).pile.is_spread:
        return say_n(
            "Take {count} card: {laid}", "Take {count} cards: {laid}", take.depth, laid=laid
        )
    return say("Take {card}", card=laid)
