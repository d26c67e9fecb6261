"""What each command does."""

from collections.abc import Callable

from msgspec.structs import replace

from p2p_rummy.bots.advice import advise
from p2p_rummy.console import pages
from p2p_rummy.console.cells import line, with_cards
from p2p_rummy.console.commands import Command, parse_commands
from p2p_rummy.console.questions_turn import which_question
from p2p_rummy.console.questions_waiting import overdue
from p2p_rummy.console.readings import readings
from p2p_rummy.console.scene import Choice, Question, choice
from p2p_rummy.console.session import GOODBYE_S, Session
from p2p_rummy.errors import RummyError
from p2p_rummy.log.state import Readying
from p2p_rummy.peer import requests
from p2p_rummy.rules.cards import parse_cards
from p2p_rummy.text import listing, same_name

PREFERENCES = {
    "colours": ("four_colours", "Four-colour suits"),
    "bell": ("bell", "Bell"),
    "mouse": ("mouse", "Mouse"),
    "ask": ("always_ask", "Always ask me May I"),
    "ascii": ("ascii", "ASCII only"),
}
_YES = {"mayi", "allow", "ready", "admit", "goon", "again", "discard"}
_NO = {"pass", "take", "refuse", "wait", "back"}


def run(session: Session, command: Command) -> None:
    verb, rest = command
    question, aside = session.question(), session.aside
    if verb in ("yes", "no", "choose"):
        run(session, parse_commands(_chosen(session, question, verb, rest).command)[0])
        return
    session.aside = None
    if command.is_move:
        _make_move(session, verb, rest, aside)
    elif verb != "back":
        _ACTIONS[verb](session, rest)


def _chosen(session: Session, question: Question, verb: str, number: str) -> Choice:
    if verb == "choose":
        if not 1 <= int(number) <= len(question.choices):
            raise RummyError(f"There is no choice {number}. Type help for what you can do.")
        return question.choices[int(number) - 1]
    if not session.aside and session.turn.may_answer and question.title in ("MAY I?", "WAITING"):
        return choice("", "mayi" if verb == "yes" else "pass")
    fitting = [
        c for c in question.choices if c.command.split()[0] in (_YES if verb == "yes" else _NO)
    ]
    if len(fitting) != 1 or question.title == "YOUR TURN":
        raise RummyError("Nothing is waiting for a yes or a no. Type help for what you can do.")
    return fitting[0]


def _make_move(session: Session, verb: str, rest: str, aside: Question | None) -> None:
    view = session.own_view()
    if verb in ("mayi", "pass") and session.turn.may_answer:
        session.turn.answer(verb == "mayi")
        return
    move, *others = readings(view, verb, rest)
    doubt = session.turn.doubt(move)
    if others:
        session.aside = which_question([move, *others])
    elif doubt and not (aside and aside.id == move):
        choices = [choice("Keep it", "back"), choice("Discard it anyway", str(move))]
        session.aside = Question(
            move, "ARE YOU SURE?", with_cards(f"{doubt} Discard it?"), choices, True
        )
    else:
        session.turn.make(move)


def _undo(session: Session, _: str) -> None:
    session.turn.undo()


def _hint(session: Session, _: str) -> None:
    view = session.own_view()
    if not session.turn.asked:
        raise RummyError("Hints come when it is your move.")
    move, reason = advise(view)
    session.tell(with_cards(f"Hint: {move}, because {reason}."))


def _sort(session: Session, rest: str) -> None:
    view, by = session.own_view(), rest.lower().removeprefix("by ")
    if by == "suit" or by == "rank" or by == "auto":
        session.front.change_settings(replace(session.front.settings, sort=by))
        session.sort_as_preferred(view)
    elif by:
        raise RummyError("Type 'sort suit' or 'sort rank', or 'sort auto' to suit the contract.")
    else:
        before = list(session.hand.shown)
        session.hand.sort(session.sorted_by, view.position.rules)
        if session.hand.shown == before:
            session.sorted_by = "rank" if session.sorted_by == "suit" else "suit"
            session.hand.sort(session.sorted_by, view.position.rules)
    session.tell(line(f"Sorted by {session.sorted_by}."))


def _move(session: Session, rest: str) -> None:
    words, held = rest.split(), [place.card for place in session.hand.shown]
    cards = parse_cards(words[0]) if len(words) > 1 and words[-1].isdecimal() else ()
    if len(cards) != 1 or cards[0] not in held:
        raise RummyError("Name one of your cards and its new place, like this: move 9H 3")
    session.hand.move(held.index(cards[0]), int(words[-1][:3]) - 1)
    session.tell(line("Moved ", cards[0], "."))


def _table(session: Session, _: str) -> None:
    state, view = session.snapshot.state, session.turn.view
    position = view.position if view else state and (state.position or state.last_hand)
    if not state or not position:
        raise RummyError("No cards have been dealt yet.")
    session.page = pages.table_page(state, position, session.snapshot.seat)
    if view:
        session.page.append(pages.cards_line([place.card for place in session.hand.shown]))


def _say(session: Session, text: str) -> None:
    if not text:
        raise RummyError("Type what you want to say after it, like this: say hello")
    _nudge(session, "", text)


def _nudge(session: Session, _: str, text: str = "") -> None:
    if not session.snapshot.seat:
        raise RummyError("Only those who have a seat can talk.")
    session.node.request(requests.Say(text))


def _score(session: Session, _: str) -> None:
    if not session.snapshot.state:
        raise RummyError("The game has not begun, so there is no score yet.")
    session.page = pages.score_page(session.snapshot.state, session.snapshot.seat)


def _rules(session: Session, _: str) -> None:
    if charter := session.snapshot.charter:
        session.page = pages.rules_page(charter.rules)


def _help(session: Session, _: str) -> None:
    session.page = pages.help_page(session.table_question(), with_keys=session.front.full_screen)


def _ready(session: Session, _: str) -> None:
    state = session.snapshot.state
    if state and not (isinstance(state.stage, Readying) and session.turn.asked):
        raise RummyError("Nobody is waiting for you to be ready just now.")
    session.turn.await_answer()
    session.node.request(requests.SetReady(True))


def _unready(session: Session, _: str) -> None:
    session.node.request(requests.SetReady(False))


def _admit(session: Session, _: str, yes: bool = True) -> None:
    if not session.snapshot.knocks:
        raise RummyError("Nobody is at the door.")
    link = session.snapshot.knocks[0].link
    session.node.request(requests.AnswerKnock(link, yes))


def _refuse(session: Session, _: str) -> None:
    _admit(session, "", yes=False)


def _kick(session: Session, name: str) -> None:
    roster = session.snapshot.roster
    if not roster or session.snapshot.seat != 1:
        raise RummyError("Only the table's opener can send someone away, and only in the lobby.")
    opener, *others = roster.charter.players
    guests = {str(n): p for n, p in enumerate(others, 2) if p.link != opener.link}
    named = guests.get(name) or next((p for p in guests.values() if same_name(p.name, name)), None)
    if named:
        session.node.request(requests.SendAway(named.link))
    else:
        choices = (Choice(line(player.name), f"kick {seat}") for seat, player in guests.items())
        session.ask("SEND AWAY", "Who should leave this table?", *choices)


def _goon(session: Session, _: str) -> None:
    state = session.snapshot.state
    late = [item.seat for item in overdue(session.snapshot, state)] if state else []
    if not late:
        raise RummyError("Nobody has been missing for long enough to go on without them.")
    session.node.request(requests.GiveUpOn(tuple(late)))


def _wait(session: Session, _: str) -> None:
    session.node.request(requests.GiveUpOn(()))
    session.tell(line("Waiting. Play goes on by itself when they are back."))


def _again(session: Session, _: str) -> None:
    if not (session.snapshot.state and session.snapshot.state.ended and session.snapshot.seat):
        raise RummyError("This game is not over yet.")
    session.again = True
    session.quit()


def _menu(session: Session, _: str) -> None:
    labels = {
        "sort": "Sort",
        "score": "Score",
        "rules": "Rules",
        "set": "Settings",
        "quit": "Leave",
    }
    session.ask("MENU", "The game goes on meanwhile.", *(choice(v, k) for k, v in labels.items()))


def _set(session: Session, rest: str) -> None:
    name, _, value = rest.lower().replace("colors", "colours").partition(" ")
    if name:
        if name not in PREFERENCES or value not in ("on", "off"):
            raise RummyError(f"Type set, then {listing(PREFERENCES, 'or')}, then on or off.")
        settings = replace(session.front.settings, **{PREFERENCES[name][0]: value == "on"})
        session.front.change_settings(settings)
        session.tell(line(f"{PREFERENCES[name][1]}: {value}."))
        return
    choices = []
    for word, (field, label) in PREFERENCES.items():
        now, then = ("on", "off") if getattr(session.front.settings, field) else ("off", "on")
        choices.append(Choice(line(f"{label}: {now}"), f"set {word} {then}"))
    session.ask("SETTINGS", "Choose one to switch it. It is remembered.", *choices)


def _quit(session: Session, how: str) -> None:
    snapshot = session.snapshot
    if how.lower() in ("for good", "forever") and snapshot.state and snapshot.seat:
        session.node.request(requests.LeaveForGood())
        session.node.request(requests.Quit(GOODBYE_S))
    elif not snapshot.state or not snapshot.seat or snapshot.done:
        session.quit()
    elif how.lower() == "later":
        session.node.request(requests.Say("I'm stepping away, and mean to come back."))
        session.quit()
    else:
        later, good = (
            choice("Come back later", "quit later"),
            choice("Leave for good", "quit for good"),
        )
        text = (
            "Your seat and cards wait for you, unless the others all agree to go on. "
            "If you leave for good, you forfeit."
        )
        session.ask("LEAVE THE TABLE?", text, later, good)


_ACTIONS: dict[str, Callable[[Session, str], None]] = {
    "undo": _undo,
    "hint": _hint,
    "sort": _sort,
    "move": _move,
    "table": _table,
    "say": _say,
    "nudge": _nudge,
    "score": _score,
    "rules": _rules,
    "help": _help,
    "ready": _ready,
    "unready": _unready,
    "admit": _admit,
    "refuse": _refuse,
    "kick": _kick,
    "goon": _goon,
    "wait": _wait,
    "again": _again,
    "menu": _menu,
    "set": _set,
    "quit": _quit,
}
