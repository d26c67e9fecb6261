"""What the box asks before the game, and when someone is at the door."""

from p2p_rummy.console.cells import line
from p2p_rummy.console.scene import Question, choice
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.rules.ruleset import table_sizes
from p2p_rummy.text import count, listing


def lobby_question(snapshot: Snapshot) -> Question:
    roster, leave = snapshot.roster, choice("Leave", "quit")
    if snapshot.knocks:
        return knock_question(snapshot)
    silent = snapshot.opener_silent_s
    if not roster or silent:
        text = (
            "This table is private. Waiting to be let in."
            if snapshot.knocking
            else "Calling the table."
        )
        ticking = f"{silent} s so far" * bool(silent)
        return Question(("calling", text), "ONE MOMENT", line(text), [leave], ticking=ticking)
    charter, you = roster.charter, snapshot.seat
    late = [charter.names[s - 1] for s in charter.seats if s not in roster.ready and s != you]
    short = (roster.size or table_sizes(charter.rules)[0]) - len(charter.players)
    late += ["you"] * (bool(you) and not snapshot.is_ready)
    late += [f"{count(short, 'more player')}"] * (short > 0)
    text = "We deal when everyone is ready." + f" Waiting for {listing(late)}." * bool(late)
    choices = [choice("Read the rules", "rules"), leave]
    if you:
        ready = (
            choice("Not ready yet", "unready")
            if snapshot.is_ready
            else choice("I'm ready", "ready")
        )
        choices.insert(snapshot.is_ready, ready)
    if you == 1 and any(player.link != charter.players[0].link for player in charter.players):
        choices.append(choice("Send away…", "kick"))
    urgent = bool(you) and not snapshot.is_ready
    text += " To chat, type: say hello" * (bool(you) and len(charter.players) > 1)
    return Question(("lobby", snapshot.is_ready), "LOBBY", line(text), choices, urgent)


def knock_question(snapshot: Snapshot) -> Question:
    knock = snapshot.knocks[0]
    text = line(f"{knock.name} would like to {'watch' if knock.watch else 'sit down'}.")
    choices = [choice("Let them in", "admit"), choice("Turn them away", "refuse")]
    return Question(knock.link, "SOMEONE IS AT THE DOOR", text, choices, urgent=True)
