"""The lobby: the rules, who has sat down, and how to know that all see the same table."""

from itertools import zip_longest

from p2p_rummy.console.cells import clip, fitted, pad, spread, width, wrap
from p2p_rummy.log.encoding import VERSION
from p2p_rummy.peer.lobby.words import table_words
from p2p_rummy.peer.messages import Roster
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.lines import Line, line, styled
from p2p_rummy.player.player import Player
from p2p_rummy.rules.house.prose import differences, summary
from p2p_rummy.rules.scoring import MAX_HANDS
from p2p_rummy.text import count, listing


def lobby_rows(you: Player, roster: Roster, cells: int | None = None) -> list[Line]:
    """Return a row for each seat, given that a row has room for `cells`.

    Without `cells` the rows are for a screen reader, and have no timer.
    """
    snapshot, people = you.snapshot, you.people
    rows, longest = [], min(max(map(width, roster.charter.names)), 20)
    is_narrow = cells is not None and cells < 50
    longest = min(longest, 8) if is_narrow else longest
    for seat, player in enumerate(roster.charter.players, 1):
        status = "Ready" if seat in roster.ready else "Not ready"
        if (since := you.reconnecting.get(seat)) is not None:
            timer = f" {snapshot.now - since:.0f} s" if cells else ""
            status = f"{'Missing' if is_narrow else 'Reconnecting'}{timer}"
        note = line("(a bot)" if player.bot else "(opened this table)" if seat == 1 else "")
        if seat != snapshot.seat and (known := people.note(player)):
            note = styled(known, "alert" if people.doubts(player) else "")
        if is_narrow:
            own = " (you)" if seat == snapshot.seat else ""
            note = styled(" key?", "alert") if people.doubts(player) and not own else line(own)
            rows.append(line(f"{seat} ", pad(player.name, longest), f" {status}", note))
        else:
            name = line(clip(player.name, 20), " (you)" if seat == snapshot.seat else "")
            rows.append(line(f"{seat}  ", pad(name, longest + 8), f"{status:<9}  ", note))
    return rows + [line(f"{seat}  (free)") for seat in range(len(rows) + 1, roster.size + 1)]


def _in_two_columns(you: Player, roster: Roster, cells: int) -> list[Line]:
    seats = lobby_rows(you, roster, cells // 2)
    half = (len(seats) + 1) // 2
    pairs = zip_longest(seats[:half], seats[half:], fillvalue=line())
    return [line(pad(left, cells // 2), right) for left, right in pairs]


def lobby_notes(snapshot: Snapshot, roster: Roster) -> list[Line]:
    notes = [line("Table words: ", styled(" ".join(table_words(roster.charter)), "title"))]
    notes.append(line("They change as people sit down. All should see the same."))
    if snapshot.offline:
        notes.append(styled("No network, so no friend can join. Connect to Wi-Fi.", "alert"))
    elif snapshot.seat == 1 and snapshot.address:
        notes.append(line(f"Friends can also run: p2p-rummy join {snapshot.address}"))
    return notes


def version_rows(snapshot: Snapshot, roster: Roster) -> list[Line]:
    version = roster.charter.version
    if version == VERSION:
        return []
    # Only the opener knows why. A guest can't tell an old program from the opener's own choice.
    who, has = listing(snapshot.outdated), "have" if len(snapshot.outdated) > 1 else "has"
    old = f"{who} {has} an old p2p-rummy" if who else f"This table plays version {version}"
    return [line(styled(old, "alert"), f": {_LACKING[version]}.")]


def rules_rows(roster: Roster) -> list[Line]:
    charter = roster.charter
    about = summary(charter.rules, roster.size or len(charter.players))
    if charter.hands < (charter.game.hands or MAX_HANDS):
        about += f" We stop after {count(charter.hands, 'deal')}."
    if house := differences(charter.rules):
        return [line(about), line(styled("House rules: ", "title"), " ".join(house.values()))]
    return [line(about)]


_LACKING = {
    1: "no latecomers, coming back, pause, early end or keys",
    2: "no change of computer, and leaving a hand may pay",
}


def paint_lobby(you: Player, box: list[Line], columns: int, rows: int) -> list[Line]:
    """Paint all of the lobby but the events, which take the rows that are left."""
    snapshot, roster, notes = you.snapshot, you.snapshot.roster, []
    title = styled(f" {roster.charter.name if roster else 'Rummy'}", "title")
    top = [spread(title, "Watching " if roster and not snapshot.seat else "", columns)]
    height = rows - len(box) - (5 if rows < 30 else 10)
    if roster:
        seats, notes = lobby_rows(you, roster, columns), lobby_notes(snapshot, roster)
        if len(seats) > height - 4:
            seats = _in_two_columns(you, roster, columns - 2)
        texts = version_rows(snapshot, roster) + rules_rows(roster)
        about = [row for text in texts for row in wrap(text, columns - 4)]
        room = height - len(seats) - 2
        if len(about) > room:
            about[room - 1 :] = [line("… and more: choose Read the rules.")]
        if len(about) < room:
            about.append([])
        top += [line("─" * columns), *(clip(line("  ", row), columns) for row in (*about, *seats))]
    return [*fitted(top, height), *box, *fitted([line("  ", note) for note in notes], 3)]
