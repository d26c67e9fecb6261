"""The lobby: the rules, who has sat down, and how to know that all see the same table."""

from itertools import zip_longest

from p2p_rummy.console.cells import clip, fitted, pad, spread, width, wrap
from p2p_rummy.console.table.box import BOX_ROWS
from p2p_rummy.peer.messages import Roster
from p2p_rummy.player.lobby import about_the_table, lobby_notes, lobby_seats
from p2p_rummy.player.player import Player
from p2p_rummy.words.lines import Line, line, styled


def lobby_rows(you: Player, roster: Roster, cells: int | None = None) -> list[Line]:
    """Return a row for each seat, given that a row has room for `cells`.

    Without `cells` the rows are for a screen reader, and have no timer.
    """
    snapshot, rows = you.snapshot, []
    longest = min(max(map(width, roster.charter.names)), 20)
    is_narrow = cells is not None and cells < 50
    longest = min(longest, 8) if is_narrow else longest
    for seat, name, is_ready, note, is_doubted in lobby_seats(snapshot, roster, you.people):
        status = "Ready" if is_ready else "Not ready"
        if (since := you.reconnecting.get(seat)) is not None:
            timer = f" {snapshot.now - since:.0f} s" if cells else ""
            status = f"{'Missing' if is_narrow else 'Reconnecting'}{timer}"
        own = " (you)" if seat == snapshot.seat else ""
        if is_narrow:
            lent = " lent" if roster.charter.player(seat).lender else ""
            note = styled(" key?", "alert") if is_doubted else line(own or lent)
            rows.append(line(f"{seat} ", pad(name, longest), f" {status}", note))
        else:
            named = pad(line(clip(name, 20), own), longest + 8)
            rows.append(line(f"{seat}  ", named, f"{status:<9}  ", note))
    return rows + [line(f"{seat}  (free)") for seat in range(len(rows) + 1, roster.size + 1)]


def _in_two_columns(you: Player, roster: Roster, cells: int) -> list[Line]:
    seats = lobby_rows(you, roster, cells // 2)
    half = (len(seats) + 1) // 2
    pairs = zip_longest(seats[:half], seats[half:], fillvalue=line())
    return [line(pad(left, cells // 2), right) for left, right in pairs]


def paint_lobby(you: Player, box: list[Line], columns: int, rows: int) -> list[Line]:
    """Paint all of the lobby but the events, which take the rows that are left."""
    snapshot, roster, notes = you.snapshot, you.snapshot.roster, []
    title = styled(f" {roster.charter.name if roster else 'Rummy'}", "title")
    top = [spread(title, "Watching " if roster and not snapshot.seat else "", columns)]
    height = rows - BOX_ROWS - (5 if rows < 30 else 10)
    if roster:
        seats, notes = lobby_rows(you, roster, columns), lobby_notes(snapshot, roster)
        if len(seats) > height - 4:
            seats = _in_two_columns(you, roster, columns - 2)
        texts = about_the_table(snapshot, roster)
        about = [row for text in texts for row in wrap(text, columns - 4)]
        room = height - len(seats) - 2
        if len(about) > room:
            about[room - 1 :] = [line("… and more: choose Read the rules.")]
        if len(about) < room:
            about.append([])
        top += [line("─" * columns), *(clip(line("  ", row), columns) for row in (*about, *seats))]
    below = [line("  ", row) for note in notes for row in wrap(note, columns - 2)]
    return [*fitted(top, height), *box, *fitted(below, 3)]
