"""The players and their melds."""

from collections.abc import Collection

from p2p_rummy.console.cells import flow, hanging, pad, width
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.state import State
from p2p_rummy.player.lines import Line, Span, joined, line, styled
from p2p_rummy.player.pages import meld_line
from p2p_rummy.report.seats import SeatRow, seat_rows
from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.parts.counting import bonus_of
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.scoring import hand_points
from p2p_rummy.text import ordinal

_PICKING_UP = ("took", "bought", "swapped")


def name_cells(charter: Charter, columns: int) -> int:
    return min(max(3, *map(width, charter.names)), 9 if columns < 100 else 20)


def laid_since_turn(position: Position, seat: int) -> dict[int, set[Card]]:
    """Return the cards that have been laid since this seat last discarded, by meld number."""
    fresh: dict[int, set[Card]] = {}
    for event in reversed(position.history):
        if event.action == "discarded" and event.seat == seat:
            break
        if event.meld:
            cards = (item.card if isinstance(item, Laid) else item for item in event.cards)
            fresh.setdefault(event.meld, set()).update(cards)
    return fresh


def _picked_up(position: Position, seat: int) -> list[Card]:
    """Return the cards that the seat was seen to pick up, and still holds.

    Cards drawn from a stock that was turned over are known to all too, but are left out.
    """
    seen = (e for e in position.history if e.seat == seat and e.action in _PICKING_UP)
    cards = {card for e in seen for card in (e.cards[-1:] if e.action == "swapped" else e.cards)}
    return [card for card in position.cards(seat) if card in cards]


def news_of(row: SeatRow) -> list[Line]:
    return [line(f"({row.news})")] if row.news else []


def meld_rows(
    state: State,
    position: Position,
    you: int,
    away: Collection[int],
    columns: int,
    chosen: int,
    is_tight: bool,
) -> dict[int, list[Line]]:
    """Return one or more rows for each seat. The spans of meld N have the click "meld N".

    If `is_tight` is set, a remark that would need a row of its own is left out.
    """
    cells, fresh = name_cells(state.charter, columns), laid_since_turn(position, you) if you else {}
    rows = {}
    for row in seat_rows(state, position, you):
        items = []
        for number, meld in row.melds.items():
            mark, style = (">", "chosen") if number == chosen else ("", "")
            whole = columns >= 100 or number == chosen
            shown = meld_line(meld, fresh.get(number, ()), whole, row.laid_by.get(number))
            label = Span(f"{mark}{number}: ", "number")
            items.append(styled(line(label, shown), style, f"meld {number}"))
        if row.needs_contract:
            items.append(line(f"needs {row.goal}" if row.goal else "not down yet"))
        remarks = news_of(row) + ([line("(away)")] if row.seat in away else [])
        if row.seat != you and row.cards and (known := _picked_up(position, row.seat)):
            remarks.append(line("(took ", joined(known), ")"))
        mark, style = (" >", "title") if row.has_turn else ("  ", "")
        start = line(mark, styled(pad(row.name, cells), style))
        start = line(start, f" {'' if row.held is None else row.held:>3} {row.score:>5}  ")
        start = start if row.laid is None else line(start, f"{row.laid:>3}  ")
        room = columns - width(start) - 1
        for remark in remarks:
            if not is_tight or len(flow([*items, remark], room)) <= max(len(flow(items, room)), 1):
                items.append(remark)
        rows[row.seat] = hanging(start, flow(items, room))
    return rows


def score_rows(state: State, you: int, columns: int) -> list[Line]:
    """Return the score sheet after a hand: each seat's points, and the cards it was left with."""
    cells, last = name_cells(state.charter, columns), state.last_hand
    points = hand_points(last) if last else {}
    rows = []
    for row in seat_rows(state, last, you):
        seat, items = row.seat, news_of(row)
        if seat in state.winners:
            items.append(styled("(1st, contested)" if state.contested else "(winner)", "title"))
        elif state.winners:
            items.append(line(f"({ordinal(state.places[seat])})"))
        if last and seat in last.hands:
            out = f"went out, with a bonus of {bonus_of(last)}" if bonus_of(last) else "went out"
            reckoning = state.charter.game.reckoning(last, seat)
            items += list(map(line, reckoning or row.cards)) or [line(out)]
            if remark := state.charter.game.after_hand(last, seat):
                items.append(line(f"({remark})"))
        start = line("  ", styled(pad(row.name, cells), "title" if seat in state.winners else ""))
        added = f"{points[seat]:+}" if seat in points else ""
        start = line(start, f" {added:>4} {row.score:>5}  ")
        rows += hanging(start, flow(items, columns - width(start) - 1, " "))
    return rows
