"""A verdict in plain words: what was proved, and what a log can't prove."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from p2p_rummy.crypto.hashing import digest
from p2p_rummy.log.audit import Finding
from p2p_rummy.log.charter import Charter
from p2p_rummy.log.identity import lenders_computer
from p2p_rummy.log.state import Admission, Removal, State
from p2p_rummy.peer.lobby.words import WORDS
from p2p_rummy.report.keys import WHO_IS_YOU, KnownKeys, key_notes, key_notes_for_anyone
from p2p_rummy.report.record import GameRecord
from p2p_rummy.text import count, listing
from p2p_rummy.words.games import words_of

CANNOT_PROVE = (
    "A log can't prove that nobody showed a friend their cards, that a seat which was called "
    "absent really was, or who holds a key. It proves nothing about other branches: its players "
    "may also have signed another course of this game, in which cards were shown. To know that "
    "this is the game that was played, compare the words below with those that a trusted player "
    "gets from checking their own log."
)
NO_MAJORITY = "It was finished with no majority, so it counts as nobody's win."
_WORDS_TO_COMPARE = 8  # Two more than in the lobby, since a forger of logs has days to try in.


def standings(state: State) -> str:
    gone = {seat: f" ({removal.why})" for seat, removal in state.out.items()}
    scores = []
    for seat in state.places:
        score, downs = state.standing.record(seat)
        made = f" and {so_far}" if (so_far := words_of(state.charter.rules).made(downs)) else ""
        scores.append(f"{state.name(seat)} {score}{made}{gone.get(seat, '')}")
    hands = count(state.standing.hands, "hand")
    return f"{state.charter.rules.name}, after {hands}: {', '.join(scores)}.{_outcome(state)}"


def _outcome(state: State) -> str:
    if not state.winners:
        return ""
    if not state.ended:
        return " A signature on that result is missing."
    if state.contested:
        return f" {NO_MAJORITY}"
    return f" {_names(state, state.named_winners) or 'Nobody'} won."


def _names(state: State, seats: Iterable[int]) -> str:
    return listing(map(state.name, seats))


def comings_and_goings(state: State) -> list[str]:
    changes = [(removal.step, _went(state, removal)) for removal in state.removed]
    changes += [(admission.step, _came(state, admission)) for admission in state.admitted]
    if state.ended_early:
        changes.append((state.fixed_at - 1, _early_end(state)))
    return [text for _, text in sorted(changes, key=lambda change: change[0])]


def _went(state: State, removal: Removal) -> str:
    deeds = {"left": "left", "absent": "was declared absent", "cheated": "was removed for cheating"}
    name, when = state.name(removal.seat), f"in hand {removal.hand}"
    if _is_after_play(state, removal):
        when = "after the early end" if state.ended_early else "after the last hand"
    told = (
        f"{name} {deeds[removal.why]} at step {removal.step}, {when}, "
        f"signed by {_names(state, removal.signers)}."
    )
    if removal.in_deal:
        return f"{told} {_dropped_deal(state, removal)}"
    is_back = any(a.seat == removal.seat and a.step > removal.step for a in state.admitted)
    if removal.left_with and is_back:
        return f"{told} The cards that {name} held then were counted against them on coming back."
    if removal.unshown:
        return (
            f"{told} The hand was over, and {name} went without showing their cards, so those "
            "were not scored."
        )
    return told


def _is_after_play(state: State, removal: Removal) -> bool:
    return 0 < state.fixed_at <= removal.step


def _dropped_deal(state: State, removal: Removal) -> str:
    """Warn that a seat which went during a deal may have seen its cards.

    The last seat to give its shares of a deal can read its own cards first, and then go.
    """
    name = state.name(removal.seat)
    before = "the new deal" if len(removal.signers) > 1 else "going"
    told = f"The shares of a deal were due, so {name} may have read their cards before {before}."
    # Only version 1 lets a bot go while the person who runs it stays.
    on_machine = state.charter.seats_on(state.charter.player(removal.seat).link)
    people = [seat for seat in on_machine if not state.charter.player(seat).bot]
    if owners := _names(state, (seat for seat in people if seat in removal.signers)):
        told += (
            f" {owners} ran {name} and stayed, and so may have read both hands and thrown them in."
        )
    return told


def _came(state: State, admission: Admission) -> str:
    name, deed = state.name(admission.seat), "came back" if admission.is_back else "joined"
    told = (
        f"{name} {deed} at step {admission.step}, for hand {admission.hand} and with a score of "
        f"{admission.score}, signed by {_names(state, state.seats_at(admission.step))}."
    )
    if admission.has_new_key:
        return (
            f"{told} The key of that seat changed then: {name} played on from another computer. "
            "Only those who signed can say that it was the same person."
        )
    *earlier, entrant = state.charter.players[: admission.seat]
    same = [player.name for player in earlier if player.identity == entrant.identity]
    if same and entrant.identity and not admission.is_back:
        told += f" {name} has the same identity as {listing(same)}, and may be the same person."
    return told


def _early_end(state: State) -> str:
    told = [f"All at the table agreed to end early, so hand {state.hand} was not scored."]
    told += [
        f"{state.name(seat)} was out then, had no say in it, and is placed last like any seat "
        "that is out."
        for seat, removal in state.out.items()
        if not _is_after_play(state, removal)
    ]
    return " ".join(told)


def checked(record: GameRecord) -> str:
    kinds = ("signature", "shuffle", "other proof", "move")
    return listing(count(record.checks[kind], kind) for kind in kinds)


def _who_shuffled(state: State) -> str:
    gaps = [
        f"{state.name(seat)} took part in none {listing(spans, 'or')}."
        for seat in state.charter.seats
        if (spans := _spans_away(state, seat))
    ]
    if not gaps:
        return "Every seat took part in each shuffle that was used."
    return " ".join(["Each shuffle that was used was made by those then at the table.", *gaps])


def _spans_away(state: State, seat: int) -> list[str]:
    """Describe each stretch of play in which the seat was not at the table."""
    entries = [admission for admission in state.admitted if admission.seat == seat]
    spans = [f"before step {admission.step}" for admission in entries if not admission.is_back]
    for removal in state.removed:
        if removal.seat == seat and not _is_after_play(state, removal):
            back = next((entry.step for entry in entries if entry.step > removal.step), None)
            start = removal.step
            spans.append(f"between steps {start} and {back}" if back else f"after step {start}")
    return spans


def _who_could_read(state: State, record: GameRecord) -> str:
    """Say who could read cards that were not their own.

    A machine holds the secrets of all the seats that it runs.
    """
    charter, told = state.charter, []
    for seats in dict.fromkeys(charter.seats_on(player.link) for player in charter.players):
        bots = [seat for seat in seats if charter.player(seat).bot]
        people = [seat for seat in seats if seat not in bots]
        if bots and len(people) == 1:
            owner, whose = state.name(people[0]), "its" if len(bots) == 1 else "their"
            told.append(f"{owner} ran {_names(state, bots)}, and could read {whose} cards.")
        elif bots or len(people) > 1:
            told.append(f"Whoever ran {_names(state, seats)} could read their cards.")
    told += _lenders(charter)
    if not told:
        return "In this log, nobody was given the means to read a card that was not theirs."
    if hands := sorted(record.shuffled_alone_in):
        told += [
            f"In hand {hands[0]}, one computer ran every seat at the table."
            if len(hands) == 1
            else f"In hands {_in_ranges(hands)}, one computer ran every seat at the table.",
            "Whenever that was so, it could read the stock too, and choose the order of the cards.",
        ]
    told.append("This log gave no computer the means to read the hidden cards of another.")
    return " ".join(told)


def _in_ranges(numbers: Sequence[int]) -> str:
    """Write rising numbers as in "1, 2 and 5 to 7"."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listing(parts)


def _lenders(charter: Charter) -> list[str]:
    """Say whose computer held the keys of each lent seat, now or before it changed computers."""
    guests: dict[tuple[bytes, str], list[str]] = {}
    for player in (*(former.player for former in charter.former), *charter.players):
        if lender := player.lender:
            guests.setdefault((lender.identity, lenders_computer(lender, charter)), []).append(
                player.name
            )
    return [
        f"The keys of {listing(dict.fromkeys(names))} were held by {computer}, which could read "
        "their cards."
        for (_, computer), names in guests.items()
    ]


def words_to_compare(state: State) -> str:
    """Return words that stand for the log's head, and so for all that was signed up to it."""
    return " ".join(WORDS[byte] for byte in digest("head words", state.head)[:_WORDS_TO_COMPARE])


def account(finding: Finding, record: GameRecord, known: KnownKeys | None) -> list[str]:
    """Return the paragraphs that follow the verdict, for whoever has had the log checked."""
    notes = key_notes(finding.state.charter, known) if finding.state and known else []
    return _paragraphs(finding, record, [WHO_IS_YOU, *notes] if notes else [])


def account_for_anyone(finding: Finding, record: GameRecord, known: KnownKeys | None) -> list[str]:
    """Return the paragraphs for a page, which may be sent on to a reader who knows other keys."""
    notes = key_notes_for_anyone(finding.state.charter, known) if finding.state else []
    return _paragraphs(finding, record, notes)


def _paragraphs(finding: Finding, record: GameRecord, on_keys: Sequence[str]) -> list[str]:
    """A damaged or unreadable log has none."""
    state = finding.state
    if state is None or finding.verdict == "damaged":
        return []
    proved = (
        f"Checked: {checked(record)}. As far as the log holds, no card was added, dropped or "
        "swapped, every card played was held, every move was legal, and the scores follow."
    )
    return [
        standings(state),
        *comings_and_goings(state),
        *on_keys,
        f"{proved} {_who_shuffled(state)}",
        _who_could_read(state, record),
        CANNOT_PROVE,
        f"Words to compare: {words_to_compare(state)}",
    ]
