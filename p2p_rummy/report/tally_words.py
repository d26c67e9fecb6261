"""The tally in words. Each figure says which games it is of, and how many."""

from collections import Counter
from collections.abc import Iterator, Sequence

from p2p_rummy.report.tally import Count, Duel, Tallied, Tally, WhyLeftOut
from p2p_rummy.text import clean, count, folded

WITH_PEOPLE = "With people: games of two or more people"
AGAINST_BOTS = "Against bots: games of one person"
HEAD_TO_HEAD = "Head to head: who ended ahead, in the games that both played"
_AVERAGES = {False: "Average final scores, with people", True: "Average final scores, against bots"}
# Each has its sentence for one game, and for more.
_LEFT_OUT: dict[WhyLeftOut, tuple[str, str]] = {
    "contested": (
        "Left out: 1 game finished with no majority, when too few went on without the others.",
        "Left out: {} games finished with no majority, when too few went on without the others.",
    ),
    "damaged": (
        "Left out: 1 game whose log is damaged or unreadable.",
        "Left out: {} games whose logs are damaged or unreadable.",
    ),
    "struck out": (
        "Left out: 1 game that you have struck out.",
        "Left out: {} games that you have struck out.",
    ),
    "unplayed": (
        "Left out: 1 game that ended before anyone had scored.",
        "Left out: {} games that ended before anyone had scored.",
    ),
    "watched": (
        "Left out: 1 game that was only watched.",
        "Left out: {} games that were only watched.",
    ),
}


def title(totals: Tally) -> str:
    games, rules, since = (
        count(totals.games, "game"),
        clean(totals.wanted.rules),
        totals.wanted.since,
    )
    if since and rules:
        return f"Tally of {games} of {rules} since {since:%d %b %Y}"
    if since:
        return f"Tally of {games} since {since:%d %b %Y}"
    return f"Tally of {games} of {rules}" if rules else f"Tally of {games}"


def sections(totals: Tally) -> dict[str, list[str]]:
    """Return the lines of the tally under their headings. The notes have the heading ""."""
    rows = totals.rows
    who = _Names(rows)
    told = {
        WITH_PEOPLE: _standing(rows, [row.with_people for row in rows], who),
        AGAINST_BOTS: _standing(rows, [row.against_bots for row in rows], who),
        **{heading: _averages(rows, kind, who) for kind, heading in _AVERAGES.items()},
        HEAD_TO_HEAD: [text for row in rows for text in _duels(row, who)],
        "": list(_notes(totals)),
    }
    return {heading: lines for heading, lines in told.items() if lines}


class _Names:
    """Two people of one name are told apart by their keys."""

    def __init__(self, rows: Sequence[Tallied]) -> None:
        self._namesakes = Counter(folded(row.name) for row in rows if not row.bot)

    def __call__(self, person: Tallied | Duel) -> str:
        if isinstance(person, Tallied) and person.bot:
            return f"{person.name} (a bot)"
        if self._namesakes[folded(person.name)] == 1:
            return person.name
        return f"{person.name} (key {(person.identity or 'none')[:9]})"


def _standing(rows: Sequence[Tallied], counts: Sequence[Count], who: _Names) -> list[str]:
    ranked = sorted(zip(counts, rows, strict=True), key=lambda pair: -pair[0].wins)
    return [
        f"{who(row)}: {count(wins, 'win')} in {count(games, 'game')}"
        for (games, wins), row in ranked
        if games
    ]


def _averages(rows: Sequence[Tallied], against_bots: bool, who: _Names) -> list[str]:
    by_rules: dict[str, list[str]] = {}
    for row in (row for row in rows if not row.bot):
        for average in row.average_scores:
            if average.against_bots == against_bots:
                figure = f"{who(row)} {average.score:g} in {count(average.games, 'game')}"
                by_rules.setdefault(average.rules, []).append(figure)
    return [f"{rules}: {', '.join(figures)}" for rules, figures in by_rules.items()]


def _duels(row: Tallied, who: _Names) -> Iterator[str]:
    """Each pair is told once: from the leader's side, or if they are level, by the alphabet."""
    for duel in row.head_to_head:
        one, other, games = who(row), who(duel), count(duel.games, "game")
        if duel.ahead > duel.behind:
            told = f"{one} leads {other} {duel.ahead} to {duel.behind}, in {games}."
        elif duel.ahead == duel.behind and one < other:
            told = f"{one} is level with {other} {duel.ahead} to {duel.behind}, in {games}."
        else:
            continue
        ties = duel.games - duel.ahead - duel.behind
        yield f"{told} They tied in {ties}." if ties else told


def _notes(totals: Tally) -> Iterator[str]:
    if totals.problem:
        yield totals.problem
    if not totals.games and not totals.left_out:
        is_narrowed = any(totals.wanted)
        yield "No finished game fits." if is_narrowed else "No game has been finished yet."
    if sum(row.wins for row in totals.rows) > totals.games:
        yield "A shared win counts for each who shares it."
    for why, games in totals.left_out.items():
        yield _LEFT_OUT[why][games > 1].format(games)
