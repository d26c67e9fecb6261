"""The players and their melds."""

from p2p_rummy.console.cells import flow, hanging, width
from p2p_rummy.console.table.columns import score_columns, seat_columns
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import InGame
from p2p_rummy.player.showing.pages import meld_line
from p2p_rummy.player.showing.table_top import laid_since_turn, need_of, remarks_on, score_sheet
from p2p_rummy.report.seats import seat_rows
from p2p_rummy.rules.position import Position
from p2p_rummy.words.lines import Line, Span, line, styled


def meld_rows(
    position: Position,
    snapshot: InGame,
    columns: int,
    chosen: int,
    is_tight: bool,
) -> dict[int, list[Line]]:
    """Return one or more rows for each seat. The spans of meld N have the click "meld N".

    If `is_tight` is set, a remark that would need a row of its own is left out.
    """
    state = snapshot.state
    layout, you = seat_columns(state.charter, columns), snapshot.seat
    fresh = laid_since_turn(position, you)
    rows = {}
    for row in seat_rows(state, position, you):
        items = []
        for number, meld in row.melds.items():
            mark, style = (">", "chosen") if number == chosen else ("", "")
            whole = columns >= 100 or number == chosen
            shown = meld_line(meld, fresh.get(number, ()), whole, row.laid_by.get(number))
            label = Span(f"{mark}{number}: ", "number")
            items.append(styled(line(label, shown), style, f"meld {number}"))  # no words
        items += need_of(row)
        mark, style = (">", "title") if row.has_turn else ("", "")
        figures = ["" if n is None else n for n in (row.held, row.score, row.laid)]
        start = layout.start(row.name, style, figures[: len(layout.figures)], mark)
        room = columns - width(start) - 1
        for remark in remarks_on(row, position, snapshot):
            if not is_tight or len(flow([*items, remark], room)) <= max(len(flow(items, room)), 1):
                items.append(remark)
        rows[row.seat] = hanging(start, flow(items, room))
    return rows


def score_rows(state: State, you: int, columns: int) -> list[Line]:
    """Return the score sheet after a hand: each seat's points, and the cards it was left with."""
    layout, rows = score_columns(state.charter, columns), []
    for row in score_sheet(state, you):
        start = layout.start(row.name, "title" if row.is_winner else "", (row.added, row.total))
        rows += hanging(start, flow(row.told, columns - width(start) - 1, " "))
    return rows
