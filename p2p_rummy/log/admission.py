"""Who may be dealt in, and with what score."""

from p2p_rummy.crypto.group import ProofError
from p2p_rummy.errors import RulesError
from p2p_rummy.log.charter import MAX_SEATS, Player, check_player
from p2p_rummy.log.checks import Foul
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.entries import Application, ShownCards, is_signed_by
from p2p_rummy.log.left_hand import LeftHand
from p2p_rummy.log.state import Committing, Readying, State
from p2p_rummy.rules.playable import check_table
from p2p_rummy.rules.scoring import Standing


def is_between_deals(state: State) -> bool:
    return isinstance(state.stage, Committing | Readying)


def seat_for(state: State, player: Player) -> int:
    """Return the seat that the player had before, or else the next new one.

    Where a new key may take over a seat, it does so by coming under that seat's name.
    """
    charter = state.charter
    for seat, holder in enumerate(charter.players, 1):
        if holder == player or (charter.allows_new_keys and holder.name == player.name):
            return seat
    return len(charter.players) + 1


def cards_to_show(state: State, seat: int) -> LeftHand | None:
    """Return the cards that the seat left with, once their hand has been scored.

    Until then they must stay hidden, since they are in the stock of a hand that is being played.
    """
    removal = state.out.get(seat)
    return removal.left_with if removal and removal.hand < state.hand else None


def standing_with(state: State, seat: int, shown: ShownCards | None) -> Standing:
    """Return the standing with this seat dealt in, or raise Foul if it shows cards falsely."""
    standing, rules, left = state.standing, state.charter.rules, cards_to_show(state, seat)
    if shown and not (left and left.masked):
        raise Foul("an admission that shows cards where none are owed")
    if seat not in state.charter.seats:
        return standing.with_latecomer(state.seats, rules)
    try:
        charges = {state.out[seat].hand: left.value(shown, rules)} if left else {}
    except ProofError as error:
        raise Foul(f"an admission that shows false cards: {error}") from None
    return standing.caught_up(seat, rules, charges)


def score_with(state: State, seat: int, shown: ShownCards | None) -> int:
    return standing_with(state, seat, shown).scores[seat - 1]


def obstacle(state: State, player: Player) -> str:
    """Say why this player can't be dealt in at any deal as things stand, or return ""."""
    charter, seat = state.charter, seat_for(state, player)
    others = [charter.player(other) for other in charter.seats if other != seat]
    links = {removal.link for removal in state.removed if removal.why == "cheated"}
    holder = charter.player(seat) if seat in charter.seats else None
    cheats = [other for other in charter.players if other.link in links]
    if seat in state.seats:
        return "that seat is in the game"
    if player.link in links or (holder and holder.link in links):
        return "a proven cheat never comes back"
    if holder and holder != player:
        if holder.bot or player.bot:
            return "only a person's seat can move to another computer"
        if player.key == holder.key or player.link == holder.link:
            return "that key or machine has the seat already"
    if seat > MAX_SEATS:
        return f"a game has {MAX_SEATS} seats at most"
    if any(player.name == other.name or player.key == other.key for other in others):
        return "that name or key has a seat already"
    if player.bot and player.link not in charter.machines(state.seats):
        return "a bot needs a person at the table to run it"
    if not player.bot and player != holder:
        # A person who takes their seat back to an earlier computer finds their bots still on it.
        if any(other.link == player.link and not (holder and other.bot) for other in others):
            return "that machine has a seat already"
        if player.identity and any(cheat.identity == player.identity for cheat in cheats):
            return "a proven cheat never comes back"
    if len(state.seats) == (most := charter.rules.terms.most_players):
        return f"{charter.rules.name} is for {most} players"
    try:
        check_player(player, charter)
        check_table(charter.rules, len(state.seats) + 1)
    except Malformed as error:
        return str(error)
    except RulesError:
        return "there are too few cards for one more player"
    return ""


def is_too_soon(state: State, seat: int) -> bool:
    """Tell whether the seat left during the present hand, and so must wait for the next.

    Otherwise a player could read a deal, leave before it is complete, and be dealt another at no
    cost.
    """
    return seat in state.out and state.out[seat].hand >= state.hand


def check_admission(state: State, application: Application) -> None:
    """Raise Foul unless the application may be granted in this state."""
    player, seat = application.player, application.seat
    if not is_between_deals(state):
        raise Foul("an admission that is not between two deals")
    if (application.step, application.prev) != (state.step, state.head):
        raise Foul("an admission that was asked for elsewhere")
    if not is_signed_by(player.key, application, state.table):
        raise Foul("an admission that its entrant did not sign")
    if why := obstacle(state, player):
        raise Foul(f"an admission that is not allowed ({why})")
    if seat != seat_for(state, player):
        raise Foul("an admission to the wrong seat")
    if is_too_soon(state, seat):
        raise Foul("an admission to the very deal that the seat left")
    if application.score != score_with(state, seat, application.shown or None):
        raise Foul("an admission with a false score")
