"""Who may be dealt in, and with what score."""

from p2p_rummy.errors import RulesError
from p2p_rummy.log.charter import MAX_SEATS, Player, check_player
from p2p_rummy.log.checks import Foul
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.entries import Application, is_signed_by
from p2p_rummy.log.state import Committing, Readying, State
from p2p_rummy.rules.playable import check_table
from p2p_rummy.rules.scoring import Standing


def is_between_deals(state: State) -> bool:
    return isinstance(state.stage, Committing | Readying)


def seat_for(state: State, player: Player) -> int:
    """Return the seat that the player had before, or else the next new one."""
    players = state.charter.players
    return players.index(player) + 1 if player in players else len(players) + 1


def standing_with(state: State, seat: int) -> Standing:
    standing, rules = state.standing, state.charter.rules
    if seat in state.charter.seats:
        return standing.caught_up(seat, rules)
    return standing.with_latecomer(state.seats, rules)


def obstacle(state: State, player: Player) -> str:
    """Say why this player can't be dealt in at any deal as things stand, or return ""."""
    charter, seat = state.charter, seat_for(state, player)
    others = [other for other in charter.players if other != player]
    links = {charter.player(r.seat).link for r in state.removed if r.why == "cheated"}
    cheats = [other for other in charter.players if other.link in links]
    if seat in state.seats:
        return "that seat is in the game"
    if player.link in links:
        return "a proven cheat never comes back"
    if seat > MAX_SEATS:
        return f"a game has {MAX_SEATS} seats at most"
    if any(player.name == other.name or player.key == other.key for other in others):
        return "that name or key has a seat already"
    if player.bot and player.link not in charter.machines(state.seats):
        return "a bot needs a person at the table to run it"
    if not player.bot and seat not in charter.seats:
        if any(other.link == player.link for other in others):
            return "that machine has a seat already"
        if player.identity and any(cheat.identity == player.identity for cheat in cheats):
            return "a proven cheat never comes back"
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
    if application.score != standing_with(state, seat).scores[seat - 1]:
        raise Foul("an admission with a false score")
