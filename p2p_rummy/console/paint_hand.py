"""The person's cards, and how near they are to the contract."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from p2p_rummy.bots import tactics
from p2p_rummy.bots.advice import best_down
from p2p_rummy.console.cells import Line, Span, fitted, joined, line, pad, styled
from p2p_rummy.console.hand import Hand, Place
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.search.contract import Part, Progress
from p2p_rummy.rules.search.finder import best_melds
from p2p_rummy.rules.view import View
from p2p_rummy.text import count


def progress_line(view: View) -> Line:
    if plan := tactics.progress(view, view.hand):
        return _contract_line(view, plan)
    position = view.position
    fitting = [card for card in dict.fromkeys(view.hand) if tactics.fits_table(view, card)]
    adding = line("Can add to the table: ", joined(fitting), ". ") if fitting else []
    melding = _melds_line(tuple(sorted(view.hand)), position.rules, position.packs)
    points = count(sum(map(position.rules.value, view.hand)), "point")
    return line(adding, melding) or line(f"{points} in hand.")


@lru_cache(maxsize=4)
def _melds_line(hand: tuple[Card, ...], rules: Rules, packs: int) -> Line:
    melds = best_melds(hand, rules, packs).melds if rules.further_melds else ()
    shown = joined((joined(meld.cards) for meld in melds), ", ")
    return line("Can meld: ", shown) if melds else []


def _contract_line(view: View, plan: Progress) -> Line:
    if plan.melds:
        move = best_down(view)
        melds = move.melds if move else [meld.cards for meld in plan.melds]
        return line("You can go down: ", joined(map(joined, melds), ", "))
    planned = Counter(card for part in plan.parts for card in part.cards)
    spare = Counter(sorted(view.hand)) - planned
    wilds = list(filter(view.position.rules.is_wild, spare.elements()))
    return line(
        f"{plan.missing} to go: ", joined([_part(part, wilds) for part in plan.parts], ", ")
    )


def _part(part: Part, wilds: list[Card]) -> Line:
    """With a blank for each gap that the wilds, which it takes from the list, don't fill."""
    if part.shape.places:
        cards = [face if face in part.cards else None for face in part.shape.faces]
    else:
        cards = [*part.cards, *[None] * (part.shape.size - len(part.cards))]
    return joined([card or (wilds.pop() if wilds else "_") for card in cards])


def _face(
    place: Place, index: int, cells: int, cursor: int | None, text: Line | None = None
) -> Line:
    style = " ".join(["chosen"] * (index == cursor) + ["picked"] * place.picked)
    return styled(pad(line(place.card) if text is None else text, cells), style, f"card {index}")


def _mark(place: Place, index: int, cells: int, cursor: int | None) -> Line:
    """Under each card, so that nothing is told by colour alone."""
    mark = "▲" * (index == cursor) + "*" * place.picked
    return styled(pad(mark or "new" * place.new, cells), "mark", f"card {index}")


def paint_hand(hand: Hand, active: bool, columns: int, rows: int) -> list[Line]:
    """The largest cards that fit: with room to spare, boxed in one row, or bare in several."""
    cursor = hand.cursor if active else None
    places = list(enumerate(hand.shown))
    if not places:
        return fitted([], rows)
    for cells, height in ((5, 6), (3, 4)):
        across = (columns - 3) // (cells + 1)
        if len(places) <= across * (rows // height):
            strips = [places[at : at + across] for at in range(0, len(places), across)]
            return fitted([row for s in strips for row in _boxed(s, cells, cursor)], rows)
    across = (columns - 4) // 4
    strips = [places[at : at + across] for at in range(0, len(places), across)]
    first = max(hand.cursor // across - rows // 2 + 1, 0)
    painted = []
    for at, strip in list(enumerate(strips))[first : first + rows // 2]:
        more = "→" * (at == first + rows // 2 - 1 < len(strips) - 1)
        start = " ←" if at == first > 0 else "  "
        painted.append(line(start, joined(_face(p, n, 3, cursor) for n, p in strip), " ", more))
        painted.append(line("  ", joined(_mark(p, n, 3, cursor) for n, p in strip)))
    return fitted(painted, rows)


def _boxed(strip: Sequence[tuple[int, Place]], cells: int, cursor: int | None) -> list[Line]:
    def row(faces: list[Line]) -> Line:
        return line(" │", joined(faces, "│"), "│")

    def large(place: Place, at: int) -> Line:
        (face,) = line(place.card)
        texts = (
            face.text,
            face.text[-1:].center(cells) * bool(place.card.suit),
            face.text.rjust(cells),
        )
        return [Span(texts[at], face.style)]

    inside = [[_face(p, n, cells, cursor) for n, p in strip]]
    if cells > 3:
        inside = [[_face(p, n, cells, cursor, large(p, at)) for n, p in strip] for at in range(3)]
    bars = ["─" * cells] * len(strip)
    return [
        line(" ┌" + "┬".join(bars) + "┐"),
        *map(row, inside),
        line(" └" + "┴".join(bars) + "┘"),
        line("  ", joined(_mark(place, n, cells, cursor) for n, place in strip)),
    ]


def hand_title(view: View) -> Line:
    return line(styled(f"Your {count(len(view.hand), 'card')}. ", "title"), progress_line(view))
