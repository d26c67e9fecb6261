"""The words and buttons for the start of a turn, where discards may have to be laid at once."""

from p2p_rummy.player.questions.question import Choice, choice
from p2p_rummy.rules.moves import Add, Draw, Take
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.view import View
from p2p_rummy.text import count
from p2p_rummy.words.lines import Line, joined, line


def take_choices(view: View) -> list[Choice]:
    """Offer the top discard to keep, if that is allowed, and then each take that lays at once."""
    keeping = [choice(line("Take ", view.top or ""), "take")] if view.allows(Take()) else []
    laying = (way for ways in view.takes.values() for way in ways)
    return [*keeping, *(Choice(_take_label(view, way), str(way)) for way in laying)]


def start_text(view: View, whole: bool) -> Line:
    """Say where this turn's card can come from. The `whole` text says how each could be laid."""
    pile, keeps = view.position.discards, view.allows(Take())
    if view.allows(Draw()):
        take = line(", or take the discard, ", pile[-1]) if keeps else ""
        text = line("Draw a card from the stock", take, ".")
    else:
        text = line("The stock is empty, and to pass ends the hand.")
    ways = [ways[0] for depth, ways in view.takes.items() if depth > 1 or not keeps]
    if not ways:
        return text
    if not whole:
        return line(text, " You could take: ", joined(pile[-way.depth] for way in ways), ".")
    return line(text, " You could take ", joined((_how_laid(view, way) for way in ways), "; "), ".")


def _how_laid(view: View, take: Take) -> Line:
    """Write the deepest card of a take and what it is laid with, as in "7H with 8H 9H"."""
    card, others = view.position.discards[-take.depth], list(take.from_hand)
    if view.position.opening_to_make(view.seat):
        return line(card, " to open with")
    others.remove(card)
    onto = f" for meld {take.laying.meld}" if isinstance(take.laying, Add) else ""
    return line(card, line(" with ", joined(others)) if others else "", onto)


def depth_line(position: Position, view: View | None, depth: int) -> Line:
    """Say what it would mean to take the pile down to this card. `view` is given on one's turn."""
    cards = position.discards[-depth:]
    start = f"{count(depth, 'card')}, {count(position.rules.worth(cards), 'point')}. "
    if view and (ways := view.takes.get(depth)):
        return line(start, "You could lay ", _how_laid(view, ways[0]))
    must_lay = view and view.phase == "draw" and (depth > 1 or not view.allows(Take()))
    return line(start, "You can't lay ", cards[0]) if must_lay else line(start.rstrip(". "))


def _take_label(view: View, take: Take) -> Line:
    if view.position.opening_to_make(view.seat):
        return line("Take ", view.top or "", " and open")
    start = (
        f"Take {count(take.depth, 'card')}: " if view.position.rules.terms.spread_pile else "Take "
    )
    return line(start, _how_laid(view, take))
