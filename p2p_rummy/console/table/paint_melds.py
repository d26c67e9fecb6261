"""The players and their melds."""

from collections.abc import Collection

from p2p_rummy.console.front.cells import flow, hanging
from p2p_rummy.log.state import State
from p2p_rummy.player.lines import Line, Span, joined, line, pad, styled, width
from p2p_rummy.player.narration import namer
from p2p_rummy.player.pages import meld_line
from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.parts.counting import bonus_of
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.scoring import hand_points
from p2p_rummy.text import ordinal

_PICKING_UP = ("took", "bought", "swapped")
_GONE = {
    "left": "left the game",
    "absent": "absent: the table went on",
    "cheated": "out, for cheating",
}


def name_cells(state: State, columns: int) -> int:
    return min(max(3, *map(width, state.charter.names)), 9 if columns < 100 else 20)


def laid_since_turn(position: Position, seat: int) -> dict[int, set[Card]]:
    """By meld, the cards that others have laid since this seat last discarded."""
    fresh: dict[int, set[Card]] = {}
    for event in reversed(position.history):
        if event.action == "discarded" and event.seat == seat:
            break
        if event.meld:
            cards = (item.card if isinstance(item, Laid) else item for item in event.cards)
            fresh.setdefault(event.meld, set()).update(cards)
    return fresh


def _picked_up(position: Position, seat: int) -> list[Card]:
    """Of the cards that all know it to hold, not those from a stock that was turned over."""
    seen = (e for e in position.history if e.seat == seat and e.action in _PICKING_UP)
    cards = {event.cards[-1] for event in seen}
    return [card for card in position.cards(seat) if card in cards]


def came_or_went(state: State, seat: int) -> list[Line]:
    """That it is out, or that it came in for this deal."""
    if removal := state.out.get(seat):
        return [line(f"({_GONE[removal.why]})")]
    fresh = [item for item in state.admitted if (item.seat, item.hand) == (seat, state.hand)]
    return [
        line("(back in)" if item.is_back else "(new)") for item in fresh[-1:] if not state.winners
    ]


def seat_rows(
    state: State,
    position: Position,
    you: int,
    away: Collection[int],
    columns: int,
    chosen: int,
    is_tight: bool,
) -> dict[int, list[Line]]:
    """A row or more for each seat. The spans of meld N have the click "meld N".

    Where it `is_tight`, a remark that would need a row of its own is left out.
    """
    name, cells = namer(state, you), name_cells(state, columns)
    fresh = laid_since_turn(position, you) if you else {}
    rows = {}
    for seat in state.charter.seats:
        items = []
        for number, meld in position.melds_of(seat).items():
            mark, style = (">", "chosen") if number == chosen else ("", "")
            shown = meld_line(meld, fresh.get(number, ()), columns >= 100 or number == chosen)
            label = Span(f"{mark}{number}: ", "number")
            items.append(styled(line(label, shown), style, f"meld {number}"))
        if seat in position.hands and position.contract_to_make(seat):
            goal = state.charter.game.own_goal(position, seat)
            items.append(line(f"needs {goal}" if goal else "not down yet"))
        remarks = came_or_went(state, seat) + ([line("(away)")] if seat in away else [])
        if seat != you and seat in position.hands and (known := _picked_up(position, seat)):
            remarks.append(line("(took ", joined(known), ")"))
        held = len(position.hands[seat]) if seat in position.hands else ""
        mark, style = (" >", "title") if seat == position.turn else ("  ", "")
        start = line(mark, styled(pad(name(seat), cells), style))
        start = line(start, f" {held:>3} {state.standing.scores[seat - 1]:>5}  ")
        room = columns - width(start) - 1
        for remark in remarks:
            if not is_tight or len(flow([*items, remark], room)) <= max(len(flow(items, room)), 1):
                items.append(remark)
        rows[seat] = hanging(start, flow(items, room))
    return rows


def score_rows(state: State, you: int, columns: int) -> list[Line]:
    """After a hand: what each seat scored, and the cards that it was left with."""
    name, cells, last = namer(state, you), name_cells(state, columns), state.last_hand
    points = hand_points(last) if last else {}
    rows = []
    for seat in state.charter.seats:
        items = came_or_went(state, seat)
        if seat in state.winners:
            items.append(styled("(1st, contested)" if state.contested else "(winner)", "title"))
        elif state.winners:
            items.append(line(f"({ordinal(state.places[seat])})"))
        if last and seat in last.hands:
            out = f"went out, with a bonus of {bonus_of(last)}" if bonus_of(last) else "went out"
            items += [line(card) for card in sorted(last.cards(seat))] or [line(out)]
            if remark := state.charter.game.after_hand(last, seat):
                items.append(line(f"({remark})"))
        start = line("  ", styled(pad(name(seat), cells), "title" if seat in state.winners else ""))
        added = f"{points[seat]:+}" if seat in points else ""
        start = line(start, f" {added:>4} {state.standing.scores[seat - 1]:>5}  ")
        rows += hanging(start, flow(items, columns - width(start) - 1, " "))
    return rows
