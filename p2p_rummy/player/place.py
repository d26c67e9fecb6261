"""Where the person stands: in the game, out of it, or asking to be dealt in."""

from p2p_rummy.log.state import State
from p2p_rummy.peer.ballots.applicants import next_hand
from p2p_rummy.peer.snapshot import Snapshot


def allows_motions(snapshot: Snapshot) -> bool:
    return snapshot.charter is not None and snapshot.charter.allows_motions


def is_applying(snapshot: Snapshot) -> bool:
    """Tell whether the person is asking to be dealt in themselves, as opposed to adding a bot."""
    return bool(snapshot.applying) and not snapshot.is_seated and not snapshot.done


def is_playing(snapshot: Snapshot) -> bool:
    seated = snapshot.state is not None and snapshot.seat in snapshot.state.seats
    return seated and not snapshot.done and not is_applying(snapshot)


def can_apply(snapshot: Snapshot) -> bool:
    state = snapshot.state
    if not state or not allows_motions(snapshot) or is_playing(snapshot) or is_applying(snapshot):
        return False
    removal = state.out.get(snapshot.seat)
    return has_a_deal_for(state, snapshot.seat) and not (removal and removal.why == "cheated")


def has_a_deal_for(state: State, seat: int) -> bool:
    """Tell whether a deal is left that this seat could play if it were dealt in.

    Seat 0 stands for a new seat.
    """
    is_full = not seat and len(state.seats) == state.charter.rules.terms.most_players
    return not is_full and not state.fixed_at and next_hand(state, seat) <= state.charter.last_hand


def is_proposing(snapshot: Snapshot) -> bool:
    """Tell whether the person has said yes to an end or a pause that is not yet settled."""
    mine = any(motion.mine for motion in snapshot.motions)
    return mine and not snapshot.paused and not snapshot.done


def own_bots(state: State, seat: int) -> list[int]:
    """Return the seats of the bots that this seat's machine runs, or used to run."""
    charter = state.charter
    return [s for s in charter.seats_on(charter.player(seat).link) if charter.player(s).bot]
