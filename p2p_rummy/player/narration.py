"""What happened, in words."""

from collections.abc import Callable, Iterable

from p2p_rummy.log.state import Removal, State
from p2p_rummy.peer.effects import Notice
from p2p_rummy.peer.lobby.words import table_words
from p2p_rummy.peer.snapshot import Moment, Snapshot
from p2p_rummy.player.absence import out_of_reach
from p2p_rummy.player.lines import Line, joined, line, styled
from p2p_rummy.rules.house.prose import hand_heading
from p2p_rummy.rules.position import Event
from p2p_rummy.text import listing

Namer = Callable[[int], str]
_RECALLED = 12  # sentences, for someone who resumes


def namer(state: State, you: int) -> Namer:
    return lambda seat: "You" if seat == you else state.name(seat)


def _deed(event: Event) -> Line:
    cards, meld = joined(event.cards), f"meld {event.meld}"
    match event.action:
        case "took":
            return line("took ", cards)
        case "asked":
            return line("asked for ", cards)
        case "bought":
            return line("got ", cards, " by May I")
        case "drew":
            return line("drew ", cards) if cards else line("drew")
        case "penalty":
            return line("drew a penalty card")
        case "melded":
            return line("laid ", cards)
        case "added":
            return line("added ", cards, f" to {meld}")
        case "swapped":
            return line("swapped ", event.cards[0], " for ", event.cards[1], f" in {meld}")
        case "slid":
            return line("put ", cards, f" in {meld} and slid its wild")
        case "discarded":
            return line("discarded ", cards)
        case "out":
            return line("went out")
    return []


def sentences(events: Iterable[Event], name: Namer) -> list[Line]:
    """One sentence for each run of deeds by one seat."""
    told: list[tuple[int, Line]] = []
    for event in events:
        deed = _deed(event)
        if event.action == "reshuffled":
            told.append((0, line("The stock ran out, so the discards are shuffled")))
        elif event.action == "blocked":
            told.append((0, line("The hand is blocked")))
        elif deed and told and told[-1][0] == event.seat:
            told[-1][1].extend(line(", ", deed))
        elif deed:
            told.append((event.seat, line(name(event.seat), " ", deed)))
    return [line(text, ".") for _, text in told]


def removal_line(removal: Removal, name: Namer) -> Line:
    who = name(removal.seat)
    text = {
        "left": f"{who} left the game for good.",
        "absent": f"{listing(map(name, removal.signers))} agreed to go on without {who}.",
        "cheated": f"{who} cheated and is out of the game: {removal.offence}.",
    }
    return styled(text[removal.why], "alert")


def headlines(moment: Moment, name: Namer) -> list[Line]:
    """What a step did beyond the moves in it."""
    before, after = moment.before, moment.after
    lines = [removal_line(removal, name) for removal in after.removed[len(before.removed) :]]
    if moment.dealt and (position := after.position):
        start = f"Deal {hand_heading(position)}. {name(after.dealer)} dealt, and turned up "
        lines.append(styled(line(start, position.discards[0], "."), "title"))
    if (
        lines
        and before.position
        and not after.position
        and not moment.scored
        and after.winners == ()
    ):
        lines.append(line("This hand is dealt again, with a new shuffle."))
    return lines


def notice_line(notice: Notice) -> Line:
    if notice.kind == "chat":
        return line(styled(f"{notice.who} says: ", "title"), notice.text)
    if notice.kind == "nudge":
        return line(f"{notice.who} nudges the table.")
    return styled(notice.text, "alert" if notice.kind == "alert" else "")


class Story:
    """The lines of the event pane. With `merge`, a seat's turn grows into one sentence."""

    def __init__(self, merge: bool) -> None:
        self.lines: list[Line] = []
        self._merge = merge
        self._run: list[Event] = []
        self._away: set[int] = set()

    def add(self, *lines: Line) -> None:
        if lines:
            self.lines += lines
            self._run = []

    def begin(self, snapshot: Snapshot, state: State) -> None:
        if snapshot.address:
            self.add(line("Table words: " + " ".join(table_words(state.charter))))
        first = snapshot.moments[0].before if snapshot.moments else state
        if first.position:
            self.add(*sentences(first.position.history, namer(state, snapshot.seat))[-_RECALLED:])
        if first.step > 1:
            self.add(styled("Welcome back.", "title"))

    def follow_absences(self, snapshot: Snapshot, state: State) -> None:
        away = {item.seat for item in out_of_reach(snapshot)}
        back = set(state.seats).intersection(self._away - away) if not snapshot.voting else set()
        self.add(*(line(f"{state.name(seat)} is back.") for seat in sorted(back)))
        self._away = away

    def tell(self, moment: Moment, you: int) -> None:
        name = namer(moment.after, you)
        self.add(*headlines(moment, name))
        for event in moment.events:
            if event.action == "drew" and event.seat == you and moment.view:
                event = event._replace(cards=moment.view.hand[-1:])
            if not sentences([event], name):
                continue
            if self._merge and _deed(event) and self._run and self._run[-1].seat == event.seat:
                self._run.append(event)
                self.lines[-1:] = sentences(self._run, name)
            else:
                self.add(*sentences([event], name))
                self._run = [event] if _deed(event) else []
        if moment.scored:
            totals = enumerate(moment.after.standing.scores, 1)
            scores = ", ".join(f"{name(seat)} {score}" for seat, score in totals)
            self.add(styled(f"After deal {moment.before.hand}: {scores}.", "title"))


def hand_verified(state: State, you: int) -> str:
    out = state.last_hand.went_out if state.last_hand else None
    end = f"{namer(state, you)(out)} went out." if out else "The hand was blocked."
    return f"{end} Deal {state.standing.hands} was verified: every shuffle, card and move holds."
