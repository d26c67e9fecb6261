"""The lobby: the rules, who has sat down, and how to know that all see the same table."""

from itertools import zip_longest

from p2p_rummy.console.cells import clip, fitted, pad, spread, width, wrap
from p2p_rummy.console.table.box import BOX_ROWS
from p2p_rummy.peer.messages import Roster
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.showing.lobby import about_the_table, lobby_notes, lobby_seats
from p2p_rummy.words.lines import Line, line, styled
from p2p_rummy.words.messages import say, say_as

_READY, _NOT_READY = say_as("a player", "Ready"), say_as("a player", "Not ready")
_YOU = say("(you)")


def lobby_rows(you: LocalPlayer, roster: Roster, cells: int | None = None) -> list[Line]:
    """Return a row for each seat, given that a row has room for `cells`.

    Without `cells` the rows are for a screen reader, and have no timer.
    """
    snapshot, rows = you.snapshot, []
    longest = min(max(map(width, roster.charter.names)), 20)
    is_narrow = cells is not None and cells < 50
    longest = min(longest, 8) if is_narrow else longest
    for seat, name, is_ready, note, is_doubted in lobby_seats(snapshot, roster, you.people):
        status = _READY if is_ready else _NOT_READY
        if (since := you.reconnecting.get(seat)) is not None:
            seconds = round(snapshot.now - since)
            if is_narrow:
                status = say("Missing {seconds} s", seconds=seconds)
            elif cells:
                status = say("Reconnecting {seconds} s", seconds=seconds)
            else:
                status = say("Reconnecting")
        own = line(" ", _YOU) if seat == snapshot.seat else []
        if is_narrow:
            lent = line(" ", say_as("a seat", "lent")) if roster.charter.player(seat).lender else []
            doubt = styled(line(" ", say_as("a key is in doubt", "key?")), "alert")
            after = line(" ", status, doubt if is_doubted else own or lent)
            rows.append(line(f"{seat} ", pad(name, longest), after))
        else:
            named = pad(line(clip(name, 20), own), longest + width(_YOU) + 3)
            padded = pad(status, max(map(width, (status, _READY, _NOT_READY))))
            rows.append(line(f"{seat}  ", named, padded, "  ", note))
    free = range(len(rows) + 1, roster.size + 1)
    return rows + [line(f"{seat}  ", say_as("a seat", "(free)")) for seat in free]


def _in_two_columns(you: LocalPlayer, roster: Roster, cells: int) -> list[Line]:
    seats = lobby_rows(you, roster, cells // 2)
    half = (len(seats) + 1) // 2
    pairs = zip_longest(seats[:half], seats[half:], fillvalue=line())
    return [line(pad(left, cells // 2), right) for left, right in pairs]


def paint_lobby(you: LocalPlayer, box: list[Line], columns: int, rows: int) -> list[Line]:
    """Paint all of the lobby but the events, which take the rows that are left."""
    snapshot, roster, notes = you.snapshot, you.snapshot.roster, []
    title = styled(line(" ", roster.charter.name if roster else say("Rummy")), "title")
    top = [
        spread(title, line(say("Watching"), " ") if roster and not snapshot.seat else "", columns)
    ]
    height = rows - BOX_ROWS - (5 if rows < 30 else 10)
    if roster:
        seats, notes = lobby_rows(you, roster, columns), lobby_notes(snapshot, roster)
        if len(seats) > height - 4:
            seats = _in_two_columns(you, roster, columns - 2)
        texts = about_the_table(roster)
        about = [row for text in texts for row in wrap(text, columns - 4)]
        room = height - len(seats) - 2
        if len(about) > room:
            about[room - 1 :] = [line(say("… and more: choose Read the rules."))]
        if len(about) < room:
            about.append([])
        top += [line("─" * columns), *(clip(line("  ", row), columns) for row in (*about, *seats))]
    below = [line("  ", row) for note in notes for row in wrap(note, columns - 2)]
    # Long notes may take rows from the events, but for the last.
    taken = max(min(len(below), rows - height - len(box) - 1), 3)
    return [*fitted(top, height), *box, *fitted(below, taken)]
