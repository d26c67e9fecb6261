"""The frames of a table and of a replay.

All cards here come from the person's own view, or from what the whole table has seen.
"""

from collections.abc import Collection, Mapping, Sequence

from p2p_rummy.log.charter import Charter
from p2p_rummy.log.state import State
from p2p_rummy.peer.messages import Roster
from p2p_rummy.player import lobby, table_top
from p2p_rummy.player.evening.replay import Replay
from p2p_rummy.player.player import Player
from p2p_rummy.player.progress import hand_title
from p2p_rummy.player.targets import Targets, targets
from p2p_rummy.report.seats import SeatRow, seat_rows
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.position import Position
from p2p_rummy.web.frames.text import Json, text, texts
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Line, as_text


def table_frame(player: Player) -> Json:
    snapshot = player.snapshot
    if not (state := snapshot.state):
        roster = snapshot.roster
        title = roster.charter.name if roster else "Rummy"
        return {"title": title} | ({"lobby": _lobby(player, roster)} if roster else {})
    frame: Json = {
        "title": table_top.heading(snapshot, state),
        "game": state.charter.rules.name,
        "connection": text(table_top.connection(snapshot, state)),
    }
    if not (position := player.position):
        return frame | {"scores": _scores(player, state)}
    lit, fresh = targets(player), table_top.laid_since_turn(position, snapshot.seat)
    seats = []
    for row in seat_rows(state, position, snapshot.seat):
        remarks = table_top.need_of(row) + table_top.remarks_on(row, position, snapshot)
        is_own = row.seat == snapshot.seat
        own = {"isOwn": is_own, "line": lit.own_place if is_own else ""}
        seats.append(_seat(row, remarks, fresh, lit) | own)
    frame |= {"seats": seats, "piles": _piles(state.charter, position, lit)}
    if view := player.turn.view:
        cards = [
            {
                "card": str(place.card),
                "isNew": place.new,
                "isPicked": place.picked,
                "opensGroup": place.opens_group,
            }
            for place in player.hand.shown
        ]
        frame["hand"] = {"title": text(hand_title(view)), "cards": cards}
    return frame


def replay_frame(scene: Replay) -> Json:
    charter, position, rows, _ = scene.frame
    seats = [
        _seat(row, table_top.news_of(row) + table_top.need_of(row), {}, Targets())
        | {"isOwn": False, "line": "", "shown": list(map(str, row.cards))}
        for row in rows
    ]
    return {
        "title": f"Replay of {charter.name}",
        "game": charter.rules.name,
        "seats": seats,
        "piles": _piles(charter, position, Targets()),
    }


def _lobby(player: Player, roster: Roster) -> Json:
    snapshot = player.snapshot
    seats = [
        {
            "name": f"{name} (you)" if seat == snapshot.seat else name,
            "status": "Reconnecting" if seat in roster.away else "Ready" if ready else "Not ready",
            "isReady": ready and seat not in roster.away,
            "note": text(note),
        }
        for seat, name, ready, note, _ in lobby.lobby_seats(snapshot, roster, player.people)
    ]
    return {
        "about": texts(lobby.about_the_table(snapshot, roster)),
        "seats": seats,
        "free": max(roster.size - len(seats), 0),
        "notes": texts(lobby.lobby_notes(snapshot, roster)),
    }


def _scores(player: Player, state: State) -> Json:
    rows = [
        {"name": name, "isWinner": is_winner, "added": added, "total": total, "told": texts(told)}
        for name, is_winner, added, total, told in table_top.score_sheet(
            state, player.snapshot.seat
        )
    ]
    return {"rows": rows, "notes": texts(table_top.preview(player.snapshot, state))}


def _seat(
    row: SeatRow, remarks: Sequence[Line], fresh: Mapping[int, Collection[Card]], lit: Targets
) -> Json:
    melds = [
        {"number": number, "kind": meld.kind, "line": lit.melds.get(number, "")}
        | {"cards": _laid_cards(meld, fresh.get(number, ()), row.laid_by.get(number))}
        for number, meld in row.melds.items()
    ]
    return {
        "seat": row.seat,
        "name": row.name,
        "hasTurn": row.has_turn,
        "held": row.held,
        "score": row.score,
        "laid": row.laid,
        "remarks": texts(remarks),
        "melds": melds,
    }


def _laid_cards(meld: Meld, fresh: Collection[Card], laid_by: Sequence[str] | None) -> list[Json]:
    return [
        {
            "card": str(laid.card),
            "standsFor": str(laid.face) if laid.wild else "",
            "isNew": laid.card in fresh,
            "by": laid_by[at] if laid_by else "",
        }
        for at, laid in enumerate(meld.cards)
    ]


def _piles(charter: Charter, position: Position, lit: Targets) -> Json:
    is_spread = position.rules.terms.spread_pile
    shown = position.discards if is_spread else position.discards[-1:]
    return {
        "stock": len(position.stock),
        "stockLine": lit.stock,
        "discards": [
            {"card": str(card), "line": lit.takes.get(len(shown) - at, "")}
            for at, card in enumerate(shown)
        ],
        "pileLine": lit.pile,
        "isSpread": is_spread,
        "note": as_text(words_of(charter.rules).table_note(position)),
    }
