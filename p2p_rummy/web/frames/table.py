"""The frames of a table and of a replay.

All cards here come from the person's own view, or from what the whole table has seen.
"""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from p2p_rummy.log.charter import Charter
from p2p_rummy.peer.messages import Roster
from p2p_rummy.peer.snapshot import InGame
from p2p_rummy.player.cards.progress import hand_title
from p2p_rummy.player.evening.replay import Replay
from p2p_rummy.player.player import LocalPlayer
from p2p_rummy.player.showing import lobby, table_top
from p2p_rummy.player.targets import Targets, targets
from p2p_rummy.report.seats import SeatRow, seat_rows
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.catalogue import game_of
from p2p_rummy.rules.position import Position
from p2p_rummy.web.frames.shapes import (
    HandCard,
    LobbyRow,
    MeldCard,
    OpenHand,
    PileCard,
    ShownHand,
    ShownLobby,
    ShownMeld,
    ShownPiles,
    ShownScore,
    ShownScores,
    ShownSeat,
    ShownTable,
)
from p2p_rummy.web.frames.spoken import spoken_discard, spoken_hand, spoken_meld, spoken_stock
from p2p_rummy.web.frames.text import text, texts
from p2p_rummy.web.frames.words import RUMMY
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Part, as_text
from p2p_rummy.words.messages import say, say_as, say_n

_READY = say_as("a player in the lobby", "Ready")
_NOT_READY = say_as("a player in the lobby", "Not ready")
_RECONNECTING = say_as("a player in the lobby", "Reconnecting")


def table_frame(player: LocalPlayer) -> ShownTable:
    snapshot = player.snapshot
    if not snapshot.state:
        if roster := snapshot.roster:
            return ShownTable(roster.charter.name, lobby=_lobby(player, roster))
        return ShownTable(as_text(RUMMY))
    state = snapshot.state
    table = ShownTable(
        title=as_text(table_top.heading(snapshot)),
        game=as_text(state.charter.rules.name),
        connection=text(table_top.connection(snapshot)),
    )
    if not (position := player.position):
        return replace(table, scores=_scores(snapshot))
    lit, fresh = targets(player), table_top.laid_since_turn(position, snapshot.seat)
    seats = []
    for row in seat_rows(state, position, snapshot.seat):
        remarks = *table_top.need_of(row), *table_top.remarks_on(row, position, snapshot)
        seats.append(_seat(row, remarks, fresh, lit, is_own=row.seat == snapshot.seat))
    piles = _piles(state.charter, position, lit)
    return replace(table, seats=seats, piles=piles, hand=_hand(player))


def replay_frame(scene: Replay) -> ShownTable:
    charter, position, rows, _ = scene.frame
    seats = []
    for row in rows:
        remarks = *table_top.news_of(row), *table_top.need_of(row)
        shown = OpenHand(list(map(str, row.cards)), spoken_hand(row.cards, row.held or 0))
        seats.append(replace(_seat(row, remarks, {}, Targets(), is_own=False), shown=shown))
    return ShownTable(
        title=as_text(say("Replay of {table}", table=charter.name)),
        game=as_text(charter.rules.name),
        seats=seats,
        piles=_piles(charter, position, Targets()),
    )


def _hand(player: LocalPlayer) -> ShownHand | None:
    if not (view := player.turn.view):
        return None
    cards = [
        HandCard(str(place.card), place.new, place.picked, place.opens_group)
        for place in player.hand.shown
    ]
    return ShownHand(text(hand_title(view)), cards)


def _lobby(player: LocalPlayer, roster: Roster) -> ShownLobby:
    snapshot = player.snapshot
    seats = [
        LobbyRow(
            name=as_text(say("{name} (you)", name=name) if seat == snapshot.seat else name),
            status=as_text(
                _RECONNECTING if seat in roster.away else _READY if is_ready else _NOT_READY
            ),
            is_ready=is_ready and seat not in roster.away,
            note=text(note),
        )
        for seat, name, is_ready, note, _ in lobby.lobby_seats(snapshot, roster, player.people)
    ]
    return ShownLobby(
        about=texts(lobby.about_the_table(roster)),
        seats=seats,
        free=max(roster.size - len(seats), 0),
        notes=texts(lobby.lobby_notes(snapshot, roster)),
    )


def _scores(snapshot: InGame) -> ShownScores:
    rows = [
        ShownScore(as_text(row.name), row.is_winner, row.added, row.total, texts(row.told))
        for row in table_top.score_sheet(snapshot.state, snapshot.seat)
    ]
    return ShownScores(rows, texts(table_top.preview(snapshot)))


def _seat(
    row: SeatRow,
    remarks: Iterable[Part],
    fresh: Mapping[int, Collection[Card]],
    lit: Targets,
    is_own: bool,
) -> ShownSeat:
    held = "" if row.held is None else say_n("{count} card", "{count} cards", row.held)
    points = [say_n("{count} point", "{count} points", row.score)]
    if row.laid is not None:
        # Translators: The points that a player's cards on the table are worth.
        points.append(say_n("{count} laid", "{count} laid", row.laid))
    return ShownSeat(
        seat=row.seat,
        name=as_text(row.name),
        is_own=is_own,
        has_turn=row.has_turn,
        held=row.held,
        held_in_words=as_text(held),
        points=list(map(as_text, points)),
        remarks=texts(remarks),
        melds=[_meld(row, n, fresh.get(n, ()), lit.melds.get(n, "")) for n in row.melds],
        line=lit.own_place if is_own else "",
    )


def _meld(row: SeatRow, number: int, fresh: Collection[Card], line: str) -> ShownMeld:
    meld = row.melds[number]
    laid_by = list(map(as_text, row.laid_by.get(number) or [""] * len(meld.cards)))
    cards = [
        MeldCard(str(laid.card), str(laid.face) if laid.wild else "", laid.card in fresh, by)
        for laid, by in zip(meld.cards, laid_by, strict=True)
    ]
    return ShownMeld(number, line, cards, spoken_meld(number, meld, laid_by, bool(line)))


def _piles(charter: Charter, position: Position, lit: Targets) -> ShownPiles:
    is_spread = game_of(position.rules).pile.is_spread
    shown = position.discards if is_spread else position.discards[-1:]
    discards = []
    for at, card in enumerate(shown):
        depth = len(shown) - at
        line = lit.takes.get(depth, "")
        discards.append(PileCard(str(card), line, spoken_discard(card, depth - 1, bool(line))))
    return ShownPiles(
        stock=len(position.stock),
        stock_line=lit.stock,
        stock_spoken=spoken_stock(len(position.stock), bool(lit.stock)),
        discards=discards,
        pile_line=lit.pile,
        is_spread=is_spread,
        note=as_text(words_of(charter.rules).table_note(position)),
    )
