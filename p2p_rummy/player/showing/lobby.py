"""What every front shows in the lobby: the rules, who has sat down, and the table words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_rummy.log.identity import lenders_computer
from p2p_rummy.peer.lobby.words import table_words
from p2p_rummy.peer.messages import Roster
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.company.people import People
from p2p_rummy.rules.scoring import MAX_HANDS
from p2p_rummy.words.house.prose import differences, summary
from p2p_rummy.words.lines import Line, Part, joined, line, styled
from p2p_rummy.words.messages import all_of, say, say_n, sentences
from p2p_rummy.words.viewer import viewer


def about_the_table(roster: Roster) -> list[Line]:
    charter = roster.charter
    about: Part = summary(charter.rules, roster.size or len(charter.players))
    if charter.hands < (charter.game.hands or MAX_HANDS):
        stop = say_n("We stop after {count} deal.", "We stop after {count} deals.", charter.hands)
        about = sentences(about, stop)
    if house := differences(charter.rules):
        return [line(about), joined([styled(say("House rules:"), "title"), *house.values()])]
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
        note = line(
            say("(a bot)") if player.bot else say("(opened this table)") if seat == 1 else ""
        )
        if seat != snapshot.seat and (known := people.note(player)):
            note = styled(known, "alert" if is_doubted else "")
        others = (other for other in roster.charter.players if other is not player)
        if twins := [o.spelt for o in others if player.identity and o.identity == player.identity]:
            same = say("(has the same key as {who})", who=all_of(twins))
            note = line(same, " ", note) if is_doubted else line(same)
        if player.lender:
            lent = say("(on {computer})", computer=lenders_computer(player.lender, roster.charter))
            note = line(note, " ", lent) if is_doubted else line(lent, " " * bool(note), note)
        seats.append(LobbySeat(seat, player.spelt, seat in roster.ready, note, is_doubted))
    return seats


def lobby_notes(snapshot: Snapshot, roster: Roster) -> list[Line]:
    words = styled(" ".join(table_words(roster.charter)), "title")
    notes: list[Part] = [
        say("Table words: {words}", words=words),
        say("They change as people sit down. All should see the same."),
    ]
    if snapshot.offline:
        notes.append(styled(snapshot.offline, "alert"))
    elif snapshot.seat == 1 and snapshot.address:
        notes += _ways_in(snapshot.address, snapshot.over_vpn)
    return list(map(line, notes))


def _ways_in(address: str, over_vpn: Sequence[str]) -> Iterator[Part]:
    """Say how friends can join, if the table does not show in their list."""
    types = viewer().types
    if not over_vpn:
        run = say("Friends can also run: {command}", command=_joining(address))
        yield (
            run
            if types
            else say("Friends can also join by this address: {address}", address=address)
        )
    elif address not in over_vpn:
        run = say("Friends on this network can run: {command}", command=_joining(address))
        yield run if types else say("Friends on this network can join: {address}", address=address)
    for other in over_vpn[:2]:
        run = say("Friends on your VPN can run: {command}", command=_joining(other))
        yield run if types else say("Friends on your VPN can join: {address}", address=other)


def _joining(address: str) -> str:
    return f"p2p-rummy join {address}"  # no words
