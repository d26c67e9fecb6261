"""Which seats a game in progress could still deal in, as its advert tells passers-by."""

from functools import lru_cache

from p2p_rummy.log.charter import MAX_SEATS
from p2p_rummy.log.state import State
from p2p_rummy.peer.ballots.applicants import next_hand
from p2p_rummy.rules.playable import table_sizes

# Every snapshot asks, and the answer takes a look at each deal for each number of players.
_table_sizes = lru_cache(16)(table_sizes)


def free_seats(state: State) -> tuple[int, ...]:
    """Return the seats of those who are out and may come back, and the next new seat if any."""
    charter = state.charter
    if not charter.allows_motions or state.fixed_at or state.ended:
        return ()
    if len(state.seats) + 1 not in _table_sizes(charter.rules):
        return ()
    cheats = {removal.link for removal in state.removed if removal.why == "cheated"}
    out = {seat: charter.player(seat) for seat in charter.seats if seat not in state.seats}
    seats = [seat for seat, player in out.items() if not player.bot and player.link not in cheats]
    if len(charter.players) < MAX_SEATS:
        seats.append(len(charter.players) + 1)
    return tuple(seat for seat in seats if next_hand(state, seat) <= charter.last_hand)
