"""The players and their melds."""

from collections.abc import Collection

from p2p_rummy.console.cells import Line, Span, flow, joined, line, pad, styled, width
from p2p_rummy.console.narration import namer
from p2p_rummy.log.state import State
from p2p_rummy.rules.cards import Card, Laid
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.scoring import hand_points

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


def meld_line(meld: Meld, fresh: Collection[Card], whole: bool) -> Line:
    """A long run may lose its middle, but never a wild or a card that is new."""
    last = len(meld.cards) - 1
    parts: list[Line] = []
    for at, laid in enumerate(meld.cards):
        new = laid.card in fresh
        if whole or meld.kind == "set" or last < 6 or at in (0, last) or laid.wild or new:
            parts.append(styled(laid, "new" * new))
        elif parts[-1] != line(".."):
            parts.append(line(".."))
    return line(joined(parts), " new" * bool(fresh))


def seat_rows(
    state: State, position: Position, you: int, columns: int, chosen: int = 0, whole: bool = False
) -> list[Line]:
    """A row or more for each seat. The spans of meld N have the click "meld N"."""
    name, cells = namer(state, you), name_cells(state, columns)
    fresh = laid_since_turn(position, you) if you else {}
    gone = {removal.seat: _GONE[removal.why] for removal in state.removed}
    rows = []
    for seat in state.charter.seats:
        items = []
        for number, meld in position.melds_of(seat).items():
            label = Span(f"{'>' * (number == chosen)}{number}: ", "number")
            shown = meld_line(meld, fresh.get(number, ()), whole or number == chosen)
            items.append(
                styled(line(label, shown), "chosen" * (number == chosen), f"meld {number}")
            )
        if seat in gone:
            items.append(line(f"({gone[seat]})"))
        elif position.deal and not items:
            items.append(line("not down yet"))
        if seat != you and seat in position.hands and (known := position.cards(seat)):
            items.append(line("(took ", joined(known), ")"))
        held = len(position.hands[seat]) if seat in position.hands else ""
        turn = seat == position.turn
        start = line(" >" if turn else "  ", styled(pad(name(seat), cells), "title" * turn))
        start = line(start, f" {held:>3} {state.standing.scores[seat - 1]:>5}  ")
        for at, row in enumerate(flow(items, columns - width(start) - 1) or [[]]):
            rows.append(line(start if at == 0 else " " * width(start), row))
    return rows


def score_rows(state: State, you: int, columns: int) -> list[Line]:
    """After a hand: what each seat scored, and the cards that it was left with."""
    name, cells, last = namer(state, you), name_cells(state, columns), state.last_hand
    points = hand_points(last) if last else {}
    gone = {removal.seat: _GONE[removal.why] for removal in state.removed}
    rows = []
    for seat in state.charter.seats:
        items = [line(f"({gone[seat]})")] if seat in gone else []
        if last and seat in last.hands:
            items += [line(card) for card in sorted(last.cards(seat))] or [line("went out")]
        winner = seat in state.winners
        items += [styled("(winner)", "title")] * winner
        start = line("  ", styled(pad(name(seat), cells), "title" * winner))
        added = f"+{points[seat]}" if seat in points else ""
        start = line(start, f" {added:>4} {state.standing.scores[seat - 1]:>5}  ")
        for at, row in enumerate(flow(items, columns - width(start) - 1, " ") or [[]]):
            rows.append(line(start if at == 0 else " " * width(start), row))
    return rows
