"""Who is missing, and who has been missing for so long that the table may go on without them."""

from collections.abc import Sequence

from p2p_rummy.log.state import Moving, Readying, State
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.peer.sync.presence import Missing
from p2p_rummy.player.place import is_playing
from p2p_rummy.text import listing

OFFER_AFTER_S = 30.0
_HESITATING_S = 1.0
_THINKING_S = 120.0  # A person who can be heard and has a choice to make is given longer.


def out_of_reach(snapshot: Snapshot) -> list[Missing]:
    return [item for item in snapshot.missing if not item.reachable]


def who_is_missing(state: State, items: Sequence[Missing]) -> str:
    """Return a sentence, without its full stop, that names the missing seats.

    Those who can't be heard are "out of reach", and the others are "keeping the table waiting".
    """
    clauses = []
    for reachable, what in ((False, "out of reach"), (True, "keeping the table waiting")):
        if names := [state.name(item.seat) for item in items if item.reachable == reachable]:
            clauses.append(f"{listing(names)} {'is' if len(names) == 1 else 'are'} {what}")
    return ", and ".join(clauses)


def is_slow_to_answer(snapshot: Snapshot) -> bool:
    """Tell whether a May I has been open so long that saying nothing would seem like a fault."""
    on_offer = snapshot.view is not None and snapshot.view.phase == "offer"
    return on_offer and any(snapshot.now - item.since >= _HESITATING_S for item in snapshot.missing)


def to_go_along_with(snapshot: Snapshot) -> list[str]:
    """Return the motions to deal someone in, to which everyone who is at the table has said yes.

    A seat is never given to another computer in this way, since only a person can vouch for that.
    """
    asking = (applicant.motion for applicant in snapshot.applicants if not applicant.has_new_key)
    return [m.id for m in asking if m.mine is None and m.ayes and snapshot.away >= set(m.undecided)]


def overdue(snapshot: Snapshot) -> list[Missing]:
    """Return those who have been missing so long that the person may go on without them."""
    if not snapshot.state or not is_playing(snapshot):
        return []
    choosing = isinstance(snapshot.state.stage, Moving | Readying) and not snapshot.voting
    return [
        item
        for item in snapshot.missing
        if snapshot.now - item.since
        >= (_THINKING_S if item.reachable and choosing else OFFER_AFTER_S)
    ]


def is_stuck(snapshot: Snapshot) -> bool:
    """Tell whether the table has been held up so long that no further question may ever come."""
    if not (state := snapshot.state):
        return not snapshot.roster and snapshot.opener_silent_s >= OFFER_AFTER_S
    if is_playing(snapshot):
        return bool(overdue(snapshot))
    lost = [item for item in out_of_reach(snapshot) if snapshot.now - item.since >= OFFER_AFTER_S]
    return {item.seat for item in lost} >= set(state.seats)
