"""What every front shows in the lobby: the rules, who has sat down, and the table words."""

from typing import NamedTuple

from p2p_rummy.log.encoding import VERSION
from p2p_rummy.log.identity import lenders_computer
from p2p_rummy.peer.lobby.words import table_words
from p2p_rummy.peer.messages import Roster
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.people import People
from p2p_rummy.rules.scoring import MAX_HANDS
from p2p_rummy.text import count, listing
from p2p_rummy.words.house.prose import differences, summary
from p2p_rummy.words.lines import Line, line, styled

_LACKING = {
    1: "no latecomers, coming back, pause, early end or keys",
    2: "no change of computer, and leaving a hand may pay",
}


def about_the_table(snapshot: Snapshot, roster: Roster) -> list[Line]:
    return _version_lines(snapshot, roster) + _rules_lines(roster)


def _version_lines(snapshot: Snapshot, roster: Roster) -> list[Line]:
    version = roster.charter.version
    if version == VERSION:
        return []
    # Only the opener knows why. A guest can't tell an old program from the opener's own choice.
    who, has = listing(snapshot.outdated), "have" if len(snapshot.outdated) > 1 else "has"
    old = f"{who} {has} an old p2p-rummy" if who else f"This table plays version {version}"
    return [line(styled(old, "alert"), f": {_LACKING[version]}.")]


def _rules_lines(roster: Roster) -> list[Line]:
    charter = roster.charter
    about = str(summary(charter.rules, roster.size or len(charter.players)))
    if charter.hands < (charter.game.hands or MAX_HANDS):
        about += f" We stop after {count(charter.hands, 'deal')}."
    if house := differences(charter.rules):
        return [
            line(about),
            line(styled("House rules: ", "title"), " ".join(map(str, house.values()))),
        ]
    return [line(about)]


class LobbySeat(NamedTuple):
    seat: int
    name: str
    is_ready: bool
    note: Line
    is_doubted: bool  # The name is a familiar one, but comes with another key or none.


def lobby_seats(snapshot: Snapshot, roster: Roster, people: People) -> list[LobbySeat]:
    seats = []
    for seat, player in enumerate(roster.charter.players, 1):
        is_doubted = seat != snapshot.seat and people.doubts(player)
        note = line("(a bot)" if player.bot else "(opened this table)" if seat == 1 else "")
        if seat != snapshot.seat and (known := people.note(player)):
            note = styled(known, "alert" if is_doubted else "")
        others = (other for other in roster.charter.players if other is not player)
        if twins := [o.spelt for o in others if player.identity and o.identity == player.identity]:
            note = line(
                f"(has the same key as {listing(twins)})", " " * is_doubted, note * is_doubted
            )
        if player.lender:
            lent = f"(on {lenders_computer(player.lender, roster.charter)})"
            note = line(note, " ", lent) if is_doubted else line(lent, " " * bool(note), note)
        seats.append(LobbySeat(seat, player.spelt, seat in roster.ready, note, is_doubted))
    return seats


def lobby_notes(snapshot: Snapshot, roster: Roster) -> list[Line]:
    notes = [line("Table words: ", styled(" ".join(table_words(roster.charter)), "title"))]
    notes.append(line("They change as people sit down. All should see the same."))
    if snapshot.offline:
        notes.append(styled(snapshot.offline, "alert"))
    elif snapshot.seat == 1 and snapshot.address:
        if snapshot.address not in snapshot.over_vpn:
            who = "Friends on this network can run" if snapshot.over_vpn else "Friends can also run"
            notes.append(line(f"{who}: p2p-rummy join {snapshot.address}"))
        for address in snapshot.over_vpn[:2]:
            notes.append(line(f"Friends on your VPN can run: p2p-rummy join {address}"))
    return notes
