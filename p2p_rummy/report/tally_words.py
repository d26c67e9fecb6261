"""The tally in words."""

from collections import Counter
from collections.abc import Sequence

from p2p_rummy.report.tally import Count, Tallied, Tally
from p2p_rummy.text import count, folded

_LEFT_OUT = {
    "contested": "finished with no majority, when too few players went on without the others",
    "damaged": "whose log is damaged",
    "unplayed": "that ended before anyone had scored",
    "struck out": "that you have struck out",
}


def sections(totals: Tally) -> dict[str, list[str]]:
    """Return the lines of the tally under their headings. The notes have the heading ""."""
    rows = totals.rows
    namesakes = Counter(folded(row.name) for row in rows if not row.bot)

    def who(row: Tallied) -> str:
        if row.bot or namesakes[folded(row.name)] == 1:
            return f"{row.name} (a bot)" if row.bot else row.name
        return f"{row.name} (key {(row.identity or 'none')[:9]})"

    def standing(counts: Sequence[Count]) -> list[str]:
        ranked = sorted(zip(counts, rows, strict=True), key=lambda pair: -pair[0].wins)
        return [
            f"{who(row)}: {count(wins, 'win')} in {count(games, 'game')}"
            for (games, wins), row in ranked
            if games
        ]

    averages: dict[str, list[str]] = {}
    for row in (row for row in rows if not row.bot):
        for game, mean in row.averages.items():
            averages.setdefault(game, []).append(f"{who(row)} {mean:g}")
    notes = [
        f"Left out: {count(n, 'game')} {_LEFT_OUT[why]}." for why, n in totals.left_out.items()
    ]
    told = {
        "With people": standing([row.with_people for row in rows]),
        "Against bots": standing([row.against_bots for row in rows]),
        "Average final scores": [f"{game}: {', '.join(each)}" for game, each in averages.items()],
        "Head to head": [
            f"{who(row)} {'leads' if ahead > behind else 'is level with'} {name} "
            f"{ahead} to {behind}, in {count(games, 'game')}"
            for row in rows
            for name, games, ahead, behind in row.head_to_head
            if (ahead, name) > (behind, row.name)
        ],
        "": [*filter(None, [totals.problem]), *notes],
    }
    told = {heading: lines for heading, lines in told.items() if lines}
    return told or {"": ["No game has been finished yet."]}
