"""What the box asks before the game, and when someone is at the door."""

from p2p_rummy.peer.knocks import Knock
from p2p_rummy.peer.snapshot import Snapshot
from p2p_rummy.player.people import People
from p2p_rummy.player.questions.question import Choice, Kind, Question, choice
from p2p_rummy.rules.house.build import is_preset
from p2p_rummy.rules.playable import table_sizes
from p2p_rummy.text import count, listing
from p2p_rummy.words.lines import line


def lobby_question(snapshot: Snapshot, people: People) -> Question:
    roster, leave = snapshot.roster, choice("Leave", "quit")
    if snapshot.knocks:
        return knock_question(snapshot.knocks[0])
    silent = snapshot.opener_silent_s
    if not roster or silent:
        private = "This table is private. Waiting to be let in."
        text = private if snapshot.knocking else "Calling the table."
        ticking = f"{silent} s so far" if silent else ""
        return Question(
            Kind.LOBBY, snapshot.knocking, "ONE MOMENT", line(text), [leave], ticking=ticking
        )
    charter, you = roster.charter, snapshot.seat
    urgent = bool(you) and not snapshot.is_ready
    late = [charter.names[s - 1] for s in charter.seats if s not in roster.ready and s != you]
    choices = [choice("Read the rules", "rules"), leave]
    if urgent:
        late.append("you")
        choices.insert(0, choice("I'm ready", "ready", answer=True))
    elif you:
        choices.insert(1, choice("Not ready yet", "unready"))
    if snapshot.expected and you == 1:
        choices.insert(len(choices) - 1, choice("Don't wait", "dontwait"))
    if you == 1:
        choices.append(choice("Change…", "change"))
    if people.doubted(snapshot):
        choices.append(choice("Trust…", "trust"))
    late += snapshot.expected
    coming = len(charter.players) + len(snapshot.expected)
    if (short := (roster.size or table_sizes(charter.rules)[0]) - coming) > 0:
        late.append(count(short, "more player"))
    waiting = f" Waiting for {listing(late)}." if late else ""
    said = line(f"We deal when everyone is ready.{waiting}")
    return Question(Kind.LOBBY, ("lobby", snapshot.is_ready), "LOBBY", said, choices, urgent)


def can_chat(snapshot: Snapshot) -> bool:
    """Tell whether the person has a seat in a lobby that is within reach, and has company."""
    has_company = snapshot.roster and len(snapshot.roster.charter.players) > 1
    return bool(snapshot.seat and has_company and not snapshot.opener_silent_s)


def keeping(snapshot: Snapshot) -> list[Choice]:
    """Return the button that saves the table's rules, or none if they are a built-in preset."""
    own = snapshot.charter is not None and not is_preset(snapshot.charter.rules)
    return [choice("Keep these rules", "keep")] if own else []


def knock_question(knock: Knock) -> Question:
    wish = "watch, and ask to be dealt in" if knock.late else "watch" if knock.watch else "sit down"
    text = line(f"{knock.name} would like to {wish}.")
    choices = [choice("Let them in", "admit", True), choice("Turn them away", "refuse", False)]
    return Question(Kind.KNOCK, knock.link, "SOMEONE IS AT THE DOOR", text, choices, urgent=True)
