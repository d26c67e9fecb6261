"""The person's cards."""

from collections.abc import Sequence
from itertools import pairwise

from p2p_rummy.console.cells import first_to_fit, fitted, pad
from p2p_rummy.player.cards.hand import Hand, Place
from p2p_rummy.words.lines import Line, Span, joined, line, styled
from p2p_rummy.words.messages import say_as


def _click(index: int) -> str:
    return f"card {index}"  # no words


def _face(
    place: Place, index: int, cells: int, cursor: int | None, text: Line | None = None
) -> Line:
    style = f"{'chosen' if index == cursor else ''} {'picked' if place.picked else ''}"
    return styled(pad(line(place.card) if text is None else text, cells), style, _click(index))


def _mark(place: Place, index: int, cells: int, cursor: int | None) -> Line:
    """Paint the mark under a card, which is there so that nothing is told by colour alone."""
    mark = ("▲" if index == cursor else "") + ("*" if place.picked else "")
    new = first_to_fit([say_as("under a card, in three letters", "new"), "+"], cells)
    return styled(pad(mark or (new if place.new else ""), cells), "mark", _click(index))


def paint_hand(hand: Hand, active: bool, columns: int, rows: int) -> list[Line]:
    """Paint the hand with the largest cards that fit: large boxes, small boxes, or no boxes."""
    cursor = hand.cursor if active else None
    places = list(enumerate(hand.shown))
    if not places:
        return fitted([], rows)
    for cells, height in ((5, 6), (3, 4)):
        across = (columns - 3) // (cells + 1)
        if len(places) <= across * (rows // height):
            strips = [places[at : at + across] for at in range(0, len(places), across)]
            return fitted([row for s in strips for row in _strip(s, cells, cursor, columns)], rows)
    across = (columns - 4) // 4
    strips = [places[at : at + across] for at in range(0, len(places), across)]
    first = max(hand.cursor // across - rows // 2 + 1, 0)
    painted = []
    for at, strip in list(enumerate(strips))[first : first + rows // 2]:
        more = "→" if at == first + rows // 2 - 1 < len(strips) - 1 else ""
        start = " ←" if at == first > 0 else "  "
        painted.append(line(start, joined(_face(p, n, 3, cursor) for n, p in strip), " ", more))
        painted.append(line("  ", joined(_mark(p, n, 3, cursor) for n, p in strip)))
    return fitted(painted, rows)


def _strip(
    strip: Sequence[tuple[int, Place]], cells: int, cursor: int | None, columns: int
) -> list[Line]:
    """Paint a row of boxed cards, with a gap between its groups if there is room for those."""
    starts = [at for at, (_, place) in enumerate(strip) if place.opens_group or not at]
    if len(strip) * (cells + 1) + 2 * len(starts) > columns:
        starts = [0]
    groups = [_boxed(strip[a:b], cells, cursor) for a, b in pairwise([*starts, len(strip)])]
    return [line(*pieces) for pieces in zip(*groups, strict=True)]


def _boxed(strip: Sequence[tuple[int, Place]], cells: int, cursor: int | None) -> list[Line]:
    def row(faces: list[Line]) -> Line:
        return line(" │", joined(faces, "│"), "│")

    def large(place: Place, at: int) -> Line:
        (face,) = line(place.card)
        suit = face.text[-1:].center(cells) if place.card.suit else ""
        return [Span((face.text, suit, face.text.rjust(cells))[at], face.style)]

    inside = [[_face(p, n, cells, cursor) for n, p in strip]]
    if cells > 3:
        inside = [[_face(p, n, cells, cursor, large(p, at)) for n, p in strip] for at in range(3)]
    bars = ["─" * cells] * len(strip)
    return [
        line(" ┌" + "┬".join(bars) + "┐"),
        *map(row, inside),
        line(" └" + "┴".join(bars) + "┘"),
        line("  ", joined(_mark(place, n, cells, cursor) for n, place in strip), " "),
    ]
