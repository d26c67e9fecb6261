"""What happened, in words."""

from collections.abc import Iterable, Mapping, Sequence

from p2p_rummy.log.state import Admission, Removal, State
from p2p_rummy.peer.notices import Alert, Notice
from p2p_rummy.peer.snapshot import Moment
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.game import Namer
from p2p_rummy.rules.position import Event, Held
from p2p_rummy.text import count, listing
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import Line, Part, joined, line, styled


def namer(state: State, you: int) -> Namer:
    return lambda seat: "You" if seat == you else state.name(seat)


def deed_of(event: Event) -> Line:
    cards, meld = joined(event.cards), f"meld {event.meld}"
    match event.action:
        case "asked":
            return line("asked for ", cards)
        case "bought":
            return line("got ", cards, " by May I")
        case "drew":
            return line("drew ", cards) if cards else line("drew")
        case "penalty":
            return line("drew ", cards, " as a penalty") if cards else line("drew a penalty card")
        case "melded":
            return line("laid ", cards, f" as {meld}")
        case "added":
            return line("added ", cards, f" to {meld}")
        case "swapped":
            return line("swapped ", event.cards[0], " for ", event.cards[1], f" in {meld}")
        case "slid":
            return line("put ", cards, f" in {meld} and slid its wild")
        case "out":
            return line("went out")
        case "turn" | "declined" | "passed" | "left" | "reshuffled" | "turned":
            return []
        case "blocked" | "exhausted":
            return []
    return line(event.action, " ", cards) if cards else line(event.action)


def without_idle_suits(moment: Moment) -> list[Event]:
    """Return the step's events, in which a wild on a set has no declaration unless that matters."""
    position = moment.after.last_hand if moment.scored else moment.after.position
    events = list(moment.events)
    for at, event in enumerate(events):
        is_idle = position and event.meld and not position.rules.wilds_suit_matters(position.packs)
        if position and is_idle and position.melds[event.meld - 1].kind == "set":
            cards = tuple(item if isinstance(item, Card) else item.card for item in event.cards)
            events[at] = event._replace(cards=cards)
    return events


def with_stock_cards(events: Sequence[Event], hands: Mapping[int, Sequence[Held]]) -> list[Event]:
    """Return the events of one step, with each draw from the stock naming its card if known.

    The cards are taken from the ends of `hands`, which are the hands after that step.
    """
    left, told = {seat: list(hand) for seat, hand in hands.items()}, []
    for event in reversed(events):
        is_drawn = event.action in ("drew", "penalty") and left.get(event.seat)
        card = left[event.seat].pop() if is_drawn else None
        told.append(event._replace(cards=(card,)) if isinstance(card, Card) else event)
    return told[::-1]


def sentences(events: Iterable[Event], name: Namer) -> list[Line]:
    """Narrate the events, with one sentence for each run of deeds by the same seat."""
    told: list[tuple[int, Line]] = []
    for event in events:
        deed = deed_of(event)
        if event.action == "reshuffled":
            told.append((0, line("The stock ran out, so the discards are shuffled")))
        elif event.action == "turned":
            told.append((0, line("The stock ran out, so the discards are turned over")))
        elif event.action == "blocked":
            told.append((0, line("The hand is blocked")))
        elif event.action == "exhausted":
            told.append((0, line("The stock is too low to go on, so the hand ends")))
        elif deed and told and told[-1][0] == event.seat:
            told[-1][1].extend(line(", ", deed))
        elif deed:
            told.append((event.seat, line(name(event.seat), " ", deed)))
    return [line(text, ".") for _, text in told]


def _removal_line(removal: Removal, state: State, you: int) -> Line:
    name = namer(state, you)
    who, whom = name(removal.seat), "you" if removal.seat == you else name(removal.seat)
    is_now = "are" if removal.seat == you else "is"
    signers = sorted(removal.signers, key=lambda seat: seat != you)
    text = {
        "left": f"{who} left the game{'' if state.charter.allows_motions else ' for good'}.",
        "absent": f"{listing(map(name, signers))} agreed to go on without {whom}.",
        "cheated": f"{who} cheated and {is_now} out of the game: {removal.offence}.",
    }
    doubt = " That is no majority, so it is contested." if removal.contested else ""
    return styled(text[removal.why] + doubt, "alert")


def _admission_line(admission: Admission, state: State, you: int) -> Line:
    who = "You are" if admission.seat == you else f"{state.name(admission.seat)} is"
    how = "dealt in again" if admission.is_back else "dealt in"
    how += ", on another computer," if admission.has_new_key else ""
    points = count(admission.score, "point")
    return styled(f"{who} {how} from deal {admission.hand}, with {points}.", "title")


def owners_dealt_again(moment: Moment) -> dict[int, list[int]]:
    """Find the people who stay in the game although bots of theirs left during the dealing.

    Return the seats of those bots, by the seat of their owner.
    """
    after, owners = moment.after, dict[int, list[int]]()
    for removal in after.removed[len(moment.before.removed) :]:
        for seat in after.with_machines([removal.seat]):
            if removal.in_deal and not after.charter.player(seat).bot and not after.winners:
                owners.setdefault(seat, []).append(removal.seat)
    return owners


def _peeking_lines(moment: Moment, you: int) -> list[Line]:
    """Warn that seats which left during the dealing may have seen their cards.

    Whoever holds back their own shares of a deal can already read their own cards.
    """
    after = moment.after
    seats = [r.seat for r in after.removed[len(moment.before.removed) :] if r.in_deal]
    if not seats or after.winners:
        return []
    who = listing(map(namer(after, you), seats))
    whose = "your" if you in seats else "their"
    lines = [line(f"{who} may have seen {whose} cards. The hand is dealt again.")]
    for owner, bots in owners_dealt_again(moment).items():
        name = after.name(owner)
        runs = f"{name} runs {listing(map(after.name, bots))}, and stays in the game"
        lines.append(
            styled(f"{runs}: {name} may have seen a bad hand, and got rid of it.", "alert")
        )
    return lines


def headlines(moment: Moment, you: int) -> list[Line]:
    """Narrate what a step did apart from its moves, such as a new deal or a change of seats."""
    before, after = moment.before, moment.after
    name, game = namer(after, you), words_of(after.charter.rules)
    lines = [_removal_line(item, after, you) for item in after.removed[len(before.removed) :]]
    lines += _peeking_lines(moment, you)
    lines += [_admission_line(item, after, you) for item in after.admitted[len(before.admitted) :]]
    if after.ended_early and not before.ended_early:
        unscored = f" Deal {before.hand} is not scored." if before.position else ""
        lines.append(styled(f"All agreed to end the game early.{unscored}", "title"))
    if moment.dealt and (position := after.position):
        start = f"Deal {game.name_of_hand(position)}. {name(after.dealer)} dealt, and turned up "
        lines.append(styled(line(start, position.discards[0], "."), "title"))
        if note := game.table_reminder(position):
            lines.append(line(note))
        if you in position.hands and (goal := game.own_goal(position, you)):
            lines.append(line(f"You need {goal}."))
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
    return styled(notice, "alert" if isinstance(notice, Alert) else "")


def last_outcome(state: State, you: int) -> Part:
    last = state.last_hand
    return words_of(last.rules).outcome(last, state.name, you) if last else ""
