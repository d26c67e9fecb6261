"""The stock and the discard pile."""

from collections.abc import Collection

from p2p_rummy.console.cells import clip, pad, width
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.state import State
from p2p_rummy.player.questions.taking import depth_line
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.events import Discarded
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.view import View
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Line, Part, line, styled
from p2p_rummy.words.messages import say, say_as, say_n


def paint_piles(
    state: State,
    position: Position,
    you: int,
    view: View | None,
    chosen: int,
    columns: int,
    height: int,
) -> tuple[Line, list[Line]]:
    """Return the words for the rule above the box, and the rows of a pile that is spread out.

    `view` is given if the person is asked to move. `chosen` is the depth that has the focus, or 0.
    """
    caption = piles(state.charter, position, you)
    if not game_of(position.rules).pile.is_spread:
        return caption, []
    takeable = view.takes if view else {}
    if chosen:
        caption = depth_line(position, view, chosen)
    elif takeable:
        caption = line(caption, "   ", say("* can be laid"))
    return caption, spread_rows(position, takeable, chosen, columns, height)


def piles(charter: Charter, position: Position, you: int) -> Line:
    top = position.discards[-1:]
    face = line("[ ", *top, " ]") if top else say_as("the discard pile", "empty")
    pile = styled(face, "", "type take")  # no words
    stock = styled(say("Stock: {cards}", cards=len(position.stock)), "", "type draw")  # no words
    by = [e.seat for e in position.history if type(e) is Discarded and e.cards == top]
    if not by:
        discard = say("Discard: {card}", card=pile)
    elif by[-1] == you:
        discard = say("Discard: {card} from you", card=pile)
    else:
        name = clip(charter.names[by[-1] - 1], 12)
        discard = say("Discard: {card} from {name}", card=pile, name=name)
    shown = line(stock, "   ", discard)
    note = words_of(position.rules).table_note(position)
    return line(shown, "   ", styled(note, "title")) if note else shown


def _further_down(cards: int) -> Part:
    return say_n("← {count} more", "← {count} more", cards)


def spread_rows(
    position: Position, takeable: Collection[int], chosen: int, columns: int, height: int
) -> list[Line]:
    """Paint a pile that is spread out, from its deepest card to its top one.

    A card at one of the `takeable` depths has a star, and that at the `chosen` depth an arrow. If
    the rows don't all fit, those around the chosen card are shown, or else the last ones.
    """
    label = say("Discards:")
    margin = 2 + max(width(label), width(_further_down(len(position.discards))))
    rows: list[dict[int, Line]] = [{}]
    # The rows are filled from the top card back, so that the last row is never nearly empty.
    for depth, card in enumerate(reversed(position.discards), 1):
        face = line(">" if depth == chosen else " ", card, "*" if depth in takeable else "")
        if sum(map(width, rows[-1].values())) + width(face) > columns - margin - 6:
            rows.append({})
        rows[-1][depth] = styled(
            face,
            "chosen" if depth == chosen else "",
            f"type take {depth} cards",  # no words
        )
    at = next((n for n, row in enumerate(rows) if chosen in row), 0)
    nearest = max(at - height + 1, 0)
    shown = rows[nearest : nearest + height][::-1]
    deeper, higher = (sum(map(len, part)) for part in (rows[nearest + height :], rows[:nearest]))
    starts = [line("  ", _further_down(deeper) if deeper else label), *[line()] * len(shown[1:])]
    painted = [
        line(pad(start, margin), *reversed(row.values()))
        for start, row in zip(starts, shown, strict=True)
    ]
    painted[-1] += line(f" {higher} →") if higher else []
    return painted
