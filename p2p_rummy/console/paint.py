"""The whole screen at a table. Each part has a fixed place for a given window, so nothing jumps."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.console.box import BOX_ROWS
from p2p_rummy.console.cells import Line, clip, fitted, line, pad, spread, styled, width, wrap
from p2p_rummy.console.narration import namer
from p2p_rummy.log.state import State
from p2p_rummy.peer.lobby.words import table_words
from p2p_rummy.peer.messages import Roster
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.rules.house.prose import differences, summary
from p2p_rummy.rules.position import Position
from p2p_rummy.text import count, listing


class Layout(NamedTuple):
    """The heights of the parts. Two single rows come besides: the header and the piles."""

    seats: int
    hand: int
    events: int

    @classmethod
    def of(cls, rows: int, players: int) -> "Layout":
        hand = 9 if rows >= 36 else 7 if rows >= 30 else 5
        free = rows - 2 - BOX_ROWS - hand
        seats = min(max(players + 2, 6, free * 2 // 3 * (players > 4), free // 2), free - 2)
        return cls(seats, hand, free - seats)


def header(snapshot: Snapshot, state: State, columns: int) -> Line:
    charter = state.charter
    hand = state.hand if state.position or not state.last_hand else state.standing.hands
    deals = min(len(charter.rules.deals), charter.hands)
    deal = charter.rules.deal(hand)
    about = (
        f"Deal {hand} of {deals}: {deal.describe()}"
        if deal
        else f"Deal {hand}: first to {charter.rules.target_score}"
    )
    away = [item for item in snapshot.missing if not item.reachable]
    if away:
        seconds = time.monotonic() - min(item.since for item in away)
        link = styled(
            line(clip(listing(state.name(m.seat) for m in away), 14), f" away {seconds:.0f} s"),
            "alert",
        )
    else:
        link = line(
            "Watching"
            if not snapshot.seat
            else f"All {len(state.seats)} connected" * bool(snapshot.address and not snapshot.done)
        )
    left = line(" ", styled(about, "title"))
    if width(left) + width(charter.rules.name) + width(link) + 6 <= columns:
        left = line(f" {charter.rules.name}  ", left)
    return spread(left, line(link, " "), columns)


def piles(state: State, position: Position, you: int) -> Line:
    pile = line("[ ", position.discards[-1], " ]") if position.discards else line("empty")
    thrown = [
        e for e in position.history if e.action == "discarded" and e.cards == position.discards[-1:]
    ]
    source = (
        line(
            " from ",
            clip(
                namer(state, you)(thrown[-1].seat).replace("You", "you", thrown[-1].seat == you), 12
            ),
        )
        if thrown
        else []
    )
    return line(
        styled(f"Stock: {len(position.stock)}", "", "type draw"),
        "   Discard: ",
        styled(pile, "", "type take"),
        source,
    )


def ruled(left: Line, right: Line, columns: int) -> Line:
    return spread(
        line("── ", left, " ") if left else [],
        line(" ", right, " ──") if right else [],
        columns,
        "─",
    )


def scrolled(rows: Sequence[Line], height: int, keep: int) -> tuple[list[Line], int]:
    """A window on the rows that includes row `keep`, and how many lie outside it."""
    first = max(min(keep - height // 2, len(rows) - height), 0)
    return fitted(rows[first:], height), max(len(rows) - height, 0)


def event_rows(events: Sequence[Line], back: int, columns: int, height: int) -> list[Line]:
    """The latest, or those `back` events earlier."""
    end = len(events) - back
    rows = [
        row for event in events[max(end - height, 0) : end] for row in wrap(event, columns - 2, 2)
    ]
    return fitted([line(" ", row) for row in rows[-height:]], height)


def lobby_rows(snapshot: Snapshot, roster: Roster) -> list[Line]:
    charter = roster.charter
    rows = []
    for seat, player in enumerate(charter.players, 1):
        status = (
            "Reconnecting"
            if seat in roster.away
            else "Ready"
            if seat in roster.ready
            else "Not ready"
        )
        note = " (opened this table)" * (seat == 1) + " (a bot)" * player.bot
        name = line(clip(player.name, 20), " (you)" * (seat == snapshot.seat))
        rows.append(line(f"{seat}  ", pad(name, 28), status, note))
    return rows + [line(f"{seat}  (free)") for seat in range(len(rows) + 1, roster.size + 1)]


def lobby_notes(snapshot: Snapshot, roster: Roster) -> list[Line]:
    charter = roster.charter
    notes = [line("Table words: ", styled(" ".join(table_words(charter)), "title"))]
    notes.append(line("They change as people sit down, and should be the same on every screen."))
    if snapshot.seat == 1 and snapshot.address:
        notes.append(line(f"Friend can't see this table?  p2p-rummy join {snapshot.address}"))
    return notes


def rules_rows(roster: Roster) -> list[Line]:
    charter = roster.charter
    short = charter.hands < (len(charter.rules.deals) or 1000)
    about = summary(charter.rules, roster.size or len(charter.players))
    house = differences(charter.rules)
    return [
        line(about, f" We stop after {count(charter.hands, 'deal')}." * short),
        *[line(styled("House rules: ", "title"), " ".join(house))] * bool(house),
    ]


def paint_lobby(
    snapshot: Snapshot, box: list[Line], events: Sequence[Line], back: int, columns: int, rows: int
) -> list[Line]:
    roster = snapshot.roster
    title = roster.charter.name if roster else "Rummy"
    top, notes = (
        [
            spread(
                styled(f" {title}", "title"),
                "Watching " * (not snapshot.seat and bool(roster)),
                columns,
            )
        ],
        [],
    )
    height = rows - BOX_ROWS - 5 if rows < 30 else rows - BOX_ROWS - 10
    if roster:
        seats, notes = lobby_rows(snapshot, roster), lobby_notes(snapshot, roster)
        about = [row for text in rules_rows(roster) for row in wrap(text, columns - 4)]
        room = height - len(seats) - 2
        if len(about) > room:
            about[room - 1 :] = [line("… and more: choose Read the rules.")]
        gap: list[Line] = [[]] * (len(about) < room)
        top += [line("─" * columns), *(line("  ", row) for row in (*about, *gap, *seats))]
    rest = rows - height - BOX_ROWS - 3
    return [
        *fitted(top, height),
        *box,
        *fitted([line("  ", note) for note in notes], 3),
        *event_rows(events, back, columns, rest),
    ]
