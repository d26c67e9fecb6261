"""One self-contained page about a game, with no script. Every text from a log is escaped.

It is made to be sent on, so it says nothing that is true only for whoever made it.
"""

import math
from collections.abc import Iterable, Sequence
from html import escape

from p2p_rummy.log.audit import Finding
from p2p_rummy.log.state import State
from p2p_rummy.report.account import account_for_anyone
from p2p_rummy.report.keys import KnownKeys
from p2p_rummy.report.record import GameRecord, HandRecord
from p2p_rummy.report.seats import seat_rows
from p2p_rummy.rules.cards import JOKER, RANK_NAMES, Card, Laid
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.scoring import hand_points
from p2p_rummy.text import Phrase, count
from p2p_rummy.words.games import words_of
from p2p_rummy.words.lines import line

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#7a5195", "#777")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")
_ONLY_A_REPORT = (
    "<p>Anyone can edit a page. The proof is the game's log, which "
    "<code>p2p-rummy verify</code> checks on any computer.</p>"
)
_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
.verdict { border-left: .5rem solid #c0392b; padding: .1rem 1rem; background: #8881 }
.fair { border-color: #1e8449 } .unfinished, .contested { border-color: #b8860b }
table { border-collapse: collapse; width: 100% }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #8884; text-align: left }
.n { text-align: right; font-variant-numeric: tabular-nums }
p, bdi { overflow-wrap: anywhere }
.meld { display: inline-block; margin: 0 .8rem .2rem 0 }
.card { display: inline-block; padding: 0 .25rem; margin: 1px; border: 1px solid #999;
        border-radius: 4px; background: #fff; color: #111 }
.D, .H { color: #c00 } .wild { background: #fdf0c4 }
svg { width: 100%; height: auto } svg text { fill: currentColor; font-size: 13px }
"""


def render(finding: Finding, record: GameRecord, known: KnownKeys | None, saved: str) -> str:
    """Return the page. A log has no dates, so `saved` says when its file was last written."""
    state = finding.state if finding.verdict != "damaged" else None
    title = escape(state.charter.name) if state else "A game of Rummy"
    told = [f"<p>{escape(text)}</p>" for text in account_for_anyone(finding, record, known)]
    source = f"This page was made from a copy of the log that was last written on {saved}."
    parts = [
        f"<h1><bdi>{title}</bdi></h1>",
        *([f"<p>{escape(source)}</p>"] if saved else []),
        *told[:1],
        f'<div class="verdict {finding.verdict}"><h2>Verdict: {finding.verdict}</h2>'
        f"<p>{escape(finding.reason)}</p></div>",
        _ONLY_A_REPORT,
    ]
    if state and record.hands:
        parts += ["<h2>Scores</h2>", _chart(state), "<h2>Wilds</h2>", _wilds(state, record)]
        parts += [_hand(state, hand) for hand in record.hands]
    parts += ["<h2>What was checked</h2>", *told[1:]] if told else []
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
        f"style-src 'unsafe-inline'\"><title>{title}: {finding.verdict}</title>"
        f"<style>{_STYLE}</style></head><body>\n" + "\n".join(parts) + "\n</body></html>\n"
    )


def _name(state: State, seat: int) -> str:
    return f"<bdi>{escape(state.name(seat))}</bdi>"


def _table(headings: Iterable[str], rows: Iterable[Iterable[object]], numeric: range) -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        kinds = {True: ' class="n"', False: ""}
        return "".join(f"<{tag}{kinds[n in numeric]}>{c}</{tag}>" for n, c in enumerate(cells))

    body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in rows)
    return f"<table><tr>{row('th', headings)}</tr>{body}</table>"


def _chart(state: State) -> str:
    totals = [(0,) * len(state.charter.seats), *state.standing.history]
    hands, lowest, highest = len(totals) - 1, min(map(min, totals)), max(4, *map(max, totals))
    unit: int = 10 ** math.floor(math.log10((highest - lowest) / 4))
    step = math.ceil((highest - lowest) / 4 / unit) * unit
    rungs = range(lowest // step * step, highest + step, step)

    def x(hand: int) -> float:
        return round(50 + 520 * hand / hands, 1)

    def y(score: int) -> float:
        return round(250 - 235 * (score - rungs[0]) / (rungs[-1] - rungs[0]), 1)

    marks = [
        f'<path d="M50 {y(score)}H570" stroke="#8884"/>'
        f'<text x="42" y="{y(score) + 4}" text-anchor="end">{score}</text>'
        for score in rungs
    ]
    marks += [
        f'<text x="{x(hand)}" y="270" text-anchor="middle">{hand}</text>'
        for hand in range(1, hands + 1, math.ceil(hands / 14))
    ]
    # A latecomer's earlier totals are someone else's, so their line starts where they sat down.
    starts = {came.seat: came.hand - 1 for came in state.admitted if not came.is_back}
    for at, seat in enumerate(state.charter.seats):
        pen = f'fill="none" stroke="{_COLOURS[at]}" stroke-width="2.5"'
        pen += f' stroke-dasharray="{_DASHES[at % 4]}"'
        legend = f"{escape(state.name(seat)[:14])}: {totals[-1][at]}"
        legend += " (out)" if seat in state.out else ""
        shown = range(starts.get(seat, 0), hands + 1)
        points = " ".join(f"{x(hand)},{y(totals[hand][at])}" for hand in shown)
        marks.append(
            f'<polyline points="{points}" {pen}/><path d="M585 {24 + 22 * at}h28" {pen}/>'
            f'<text x="620" y="{28 + 22 * at}">{legend}</text>'
        )
    label = f"Total after each hand. {words_of(state.charter.rules).goal}"
    marks.append(f'<text x="310" y="292" text-anchor="middle">{label}</text>')
    return f'<svg viewBox="0 0 800 300" role="img" aria-label="{label}">{"".join(marks)}</svg>'


def _wilds(state: State, record: GameRecord) -> str:
    if not any(luck.expected for luck in record.luck.values()):
        return "<p>The hands that were scored had no wilds.</p>"
    rows = []
    for seat, (cards, wilds, expected, variance) in sorted(record.luck.items()):
        spread = 2 * math.sqrt(variance)
        usual = f"{max(math.ceil(expected - spread), 0)} to {math.floor(expected + spread)}"
        rows.append([_name(state, seat), cards, wilds, f"{expected:.1f}", usual])
    return _table(
        ["Player", "Cards", "Wilds", "Chance predicts", "Usual range"], rows, range(1, 5)
    ) + (
        "<p>These are the cards dealt or drawn from the first shuffle of each hand that the player "
        "finished. About 19 players in 20 fall in the usual range. The proofs show a whole deck, "
        "whose order is random if at least one machine shuffled honestly.</p>"
    )


def _card(item: Card | Laid) -> str:
    def face(card: Card) -> str:
        return "Joker" if card == JOKER else RANK_NAMES[card.rank] + _SYMBOLS[card.suit]

    laid = item if isinstance(item, Laid) else Laid(item, item)
    text = f"{face(laid.card)} as {face(laid.face)}" if laid.wild else face(laid.card)
    return f'<span class="card {laid.face.suit}{" wild" if laid.wild else ""}">{text}</span>'


def _meld(meld: Meld, laid_by: Sequence[str] | None) -> str:
    names = [name and f"(<bdi>{escape(name)}</bdi>)" for name in laid_by or [""] * len(meld.cards)]
    return "".join(_card(laid) + name for laid, name in zip(meld.cards, names, strict=True))


def _phrase(part: object) -> str:
    if isinstance(part, Phrase):
        return "".join(map(_phrase, part.parts))
    return _card(part) if isinstance(part, Card | Laid) else escape(str(part))


def _hand(state: State, hand: HandRecord) -> str:
    position, game = hand.position, words_of(state.charter.rules)
    end = game.outcome(position, lambda seat: _name(state, seat))
    points, rows = hand_points(position), []
    for row in seat_rows(state, position):
        if row.held is not None or row.melds:
            laid = (_meld(meld, row.laid_by.get(n)) for n, meld in row.melds.items())
            melds = "".join(f'<span class="meld">{cards}</span>' for cards in laid)
            melds = melds or (f"needed {row.goal}" if row.goal else "")
            left = "gone" if row.held is None else "".join(map(_card, row.cards))
            if row.held is not None and (reckoning := game.reckoning(position, row.seat)):
                left = " ".join(
                    "".join(_phrase(s.card or s.text) for s in line(p)) for p in reckoning
                )
            rows.append([_name(state, row.seat), melds, left, points.get(row.seat, "")])
    is_reckoned = any(game.reckoning(position, seat) for seat in position.hands)
    checks = ", ".join(count(number, kind) for kind, number in sorted(hand.checks.items()))
    return (
        f"<h2>Hand {words_of(state.charter.rules).name_of_hand(position)}</h2>"
        f"<p>{_name(state, hand.dealer)} dealt. {end} Checked, and all hold: {checks}.</p>"
    ) + _table(
        ["Player", "Melds", "Reckoning" if is_reckoned else "Left in hand", "Points"],
        rows,
        range(3, 4),
    )
