"""The players and their melds."""

from p2p_rummy.console.cells import flow, hanging, pad, width
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.state import State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.pages import meld_line
from p2p_rummy.player.table_top import laid_since_turn, need_of, remarks_on, score_sheet
from p2p_rummy.report.seats import seat_rows
from p2p_rummy.rules.position import Position
from p2p_rummy.words.lines import Line, Span, line, styled


def name_cells(charter: Charter, columns: int) -> int:
    return min(max(3, *map(width, charter.names)), 9 if columns < 100 else 20)


def meld_rows(
    state: State,
    position: Position,
    snapshot: Snapshot,
    columns: int,
    chosen: int,
    is_tight: bool,
) -> dict[int, list[Line]]:
    """Return one or more rows for each seat. The spans of meld N have the click "meld N".

    If `is_tight` is set, a remark that would need a row of its own is left out.
    """
    cells, you = name_cells(state.charter, columns), snapshot.seat
    fresh = laid_since_turn(position, you)
    rows = {}
    for row in seat_rows(state, position, you):
        items = []
        for number, meld in row.melds.items():
            mark, style = (">", "chosen") if number == chosen else ("", "")
            whole = columns >= 100 or number == chosen
            shown = meld_line(meld, fresh.get(number, ()), whole, row.laid_by.get(number))
            label = Span(f"{mark}{number}: ", "number")
            items.append(styled(line(label, shown), style, f"meld {number}"))
        items += need_of(row)
        mark, style = (" >", "title") if row.has_turn else ("  ", "")
        start = line(mark, styled(pad(row.name, cells), style))
        start = line(start, f" {'' if row.held is None else row.held:>3} {row.score:>5}  ")
        start = start if row.laid is None else line(start, f"{row.laid:>3}  ")
        room = columns - width(start) - 1
        for remark in remarks_on(row, position, snapshot):
            if not is_tight or len(flow([*items, remark], room)) <= max(len(flow(items, room)), 1):
                items.append(remark)
        rows[row.seat] = hanging(start, flow(items, room))
    return rows


def score_rows(state: State, you: int, columns: int) -> list[Line]:
    """Return the score sheet after a hand: each seat's points, and the cards it was left with."""
    cells, rows = name_cells(state.charter, columns), []
    for row in score_sheet(state, you):
        name = styled(pad(row.name, cells), "title" if row.is_winner else "")
        start = line("  ", name, f" {row.added:>4} {row.total:>5}  ")
        rows += hanging(start, flow(row.told, columns - width(start) - 1, " "))
    return rows
