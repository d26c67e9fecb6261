"""A verdict in plain words: what was proved, and what a log can't prove."""

from p2p_rummy.log.audit import Finding
from p2p_rummy.log.state import State
from p2p_rummy.report.record import Record
from p2p_rummy.text import count, listing

CANNOT_PROVE = (
    "A log can't prove that nobody showed a friend their cards, that a seat which was called "
    "absent really was, or whose keys these are. To know that it is your game, compare its head "
    "with that of a player whom you trust."
)


def standings(state: State) -> str:
    gone = {removal.seat: f" ({removal.why})" for removal in state.removed}
    scores = [
        f"{state.name(seat)} {score}{gone.get(seat, '')}"
        for seat, score in enumerate(state.standing.scores, 1)
    ]
    won = f" {listing(map(state.name, state.winners))} won." if state.winners else ""
    hands = count(state.standing.hands, "hand")
    return f"{state.charter.rules.name}, after {hands}: {', '.join(scores)}.{won}"


def removals(state: State) -> list[str]:
    deeds = {"left": "left", "absent": "was declared absent", "cheated": "was removed for cheating"}
    return [
        f"{state.name(removal.seat)} {deeds[removal.why]} at step {removal.step}, "
        f"signed by {listing(map(state.name, removal.signers))}."
        for removal in state.removed
    ]


def checked(record: Record) -> str:
    kinds = ("signature", "shuffle", "other proof", "move")
    return listing(count(record.checks[kind], kind) for kind in kinds)


def account(finding: Finding, record: Record) -> list[str]:
    """The paragraphs that follow the verdict."""
    state = finding.state
    if state is None or finding.verdict == "damaged":
        return []
    proved = (
        f"Checked: {checked(record)}. Up to the head below, every seat took part in each shuffle, "
        "and no card was added, dropped or swapped. Nobody was given the means to read a card "
        "that was not theirs. Every card played was held, every move was legal, and the scores "
        "follow."
    )
    return [standings(state), *removals(state), proved, CANNOT_PROVE]
