"""Texts that cover the table for a moment: help, rules, scores and the whole table."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from p2p_rummy.log.charter import Charter
from p2p_rummy.log.identity import fingerprint
from p2p_rummy.log.state import Admission, Removal, State
from p2p_rummy.peer.lobby.words import table_words
from p2p_rummy.player.narration import namer
from p2p_rummy.player.questions.question import Question
from p2p_rummy.report.seats import SeatRow, seat_rows
from p2p_rummy.rules.cards import Card
from p2p_rummy.rules.melds import Meld
from p2p_rummy.rules.position import Position
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.text import count, ordinal
from p2p_rummy.words.games import words_of
from p2p_rummy.words.house.prose import describe, differences
from p2p_rummy.words.lines import Line, Part, at_most, column, joined, line, styled

_MORE_HELP = "'help run' explains a word of the game or a command, and 'help all' lists them all."
# Each mark has a format for a hand's points, and the line of the legend that explains it.
_MARKS = {
    "played": ("{}", ""),
    "out": ("-", "- Out of the game."),
    "missed": ("{}*", "* Missed, so it scores the worst that anyone scored in it."),
    "left": ("{}!", "! Left, so it scores as if missed, and the cards held count against them."),
    "before": ("({})", "( ) Before they came: they started level with whoever was last."),
}


def _heading(text: str) -> list[Line]:
    return [[], styled(text, "title")]


def meld_line(
    meld: Meld, fresh: Collection[Card], whole: bool, laid_by: Sequence[str] | None = None
) -> Line:
    """Write a meld as a line, marking the `fresh` cards as new.

    A card that `laid_by` has a name for is followed by that name. Unless `whole` is set, a long run
    loses its middle, but never such a card, a wild or a fresh card.
    """
    last, names = len(meld.cards) - 1, [*(laid_by or [""] * len(meld.cards)), ""]
    parts: list[Line] = []
    for at, laid in enumerate(meld.cards):
        new = laid.card in fresh
        if (
            whole
            or meld.kind == "set"
            or last < 6
            or at in (0, last)
            or laid.wild
            or new
            or names[at]
        ):
            by = line("(", at_most(names[at], 32 if whole else 7), ")") if names[at] else ""
            parts.append(line(styled(laid, "new" if new else ""), by))
        elif parts[-1] != line(".."):
            parts.append(line(".."))
    return line(joined(parts), " new" if fresh else "")


def cards_line(cards: Sequence[Card]) -> Line:
    return line("Your hand: ", joined(cards))


def help_page(
    question: Question,
    commands: Mapping[str, Part],
    applying: Collection[str],
    keys: Sequence[Part],
) -> list[Line]:
    """Return the help for this moment: the open question, and what else can be typed.

    A front with no `keys` can't scroll either, so there the list of commands is left to `help all`.
    """
    page = [styled("Right now", "title"), line(question.text)]
    page += [line("  ", column(c.label, 26), f" type: {c.command}") for c in question.choices]
    offered = {choice.command for choice in question.choices}
    also = ", ".join(word for word in commands if word in applying and word not in offered)
    page += [line(f"You can also type: {also}."), line(_MORE_HELP)]
    if keys:
        page += [*_heading("Keys"), *map(line, keys), *commands_page(commands)]
    return page


def tapping_page(how: Sequence[Part], commands: Mapping[str, Part]) -> list[Line]:
    """Return the help for a front at which typing is the exception."""
    return [styled("How to play here", "title"), *map(line, how), *commands_page(commands)]


def commands_page(commands: Mapping[str, Part]) -> list[Line]:
    page = _heading("Commands. Write cards like AS 10H QD JK, and chain commands with ;")
    return page + [line("  ", column(word, 8), " ", text) for word, text in commands.items()]


def rules_page(rules: Rules) -> list[Line]:
    page = [styled(rules.name, "title")]
    sections = {"House rules": list(differences(rules).values())} | describe(rules)
    for heading, paragraphs in sections.items():
        page += [*_heading(str(heading)), *map(line, paragraphs)] if paragraphs else []
    return page


def details_page(state: State, log: str) -> list[Line]:
    """Return what only a careful player needs to see. `log` is the log's path, if it is theirs."""
    charter, hands = state.charter, count(state.standing.hands, "deal")
    keys = (
        f"{player.spelt}: {fingerprint(player)}" for player in charter.players if player.identity
    )
    page = [styled("Details", "title"), line("Table words: " + " ".join(table_words(charter)))]
    page.append(line(f"Verified so far: {hands}. Every shuffle, card and move holds."))
    page += [
        line("Anyone can check this game with the command 'verify'. Its log is:"),
        line(log),
    ] * bool(log)
    return page + ([*_heading("Keys"), *shown] if (shown := list(map(line, keys))) else [])


def _presence(state: State, seat: int, hand: int) -> Literal["played", "missed", "left", "before"]:
    changes: list[Admission | Removal] = [*state.admitted, *state.removed]
    own = sorted((c for c in changes if c.seat == seat), key=lambda change: change.step)
    if so_far := [change for change in own if change.hand <= hand]:
        if not isinstance(last := so_far[-1], Removal):
            return "played"
        return "left" if last.left_with and last.hand == hand else "missed"
    return "before" if own and isinstance(own[0], Admission) and not own[0].is_back else "played"


def score_page(state: State, you: int, as_grid: bool) -> list[Line]:
    """Return the score sheet, either as a grid or with a player's name before each figure.

    The second form is for a screen reader, whose user can't follow a column.
    """
    name, seats, marks = namer(state, you), state.charter.seats, set[str]()

    def row(label: str, cells: Iterable[object]) -> Line:
        if as_grid:
            return line(column(label, 6), joined(column(str(cell), 8) for cell in cells))
        named = (f"{name(seat)} {cell}" for seat, cell in zip(seats, cells, strict=True))
        return line(f"{'Deal ' if label.isdecimal() else ''}{label}: {', '.join(named)}")

    page = [row("Deal", map(name, seats))] if as_grid else []
    for hand, points in enumerate(state.standing.points, 1):
        own = {seat: _presence(state, seat, hand) if seat in points else "out" for seat in seats}
        marks.update(own.values())
        page.append(row(str(hand), (_MARKS[own[s]][0].format(points.get(s)) for s in seats)))
    legend = [line(text) for mark, (_, text) in _MARKS.items() if text and mark in marks]
    page.append(styled(row("Total", state.standing.scores), "title"))
    game = words_of(state.charter.rules)
    if game.progress:
        made = row("Made", (state.standing.record(seat).downs for seat in seats))
        page.append(styled(line(made, " ", game.progress), "title"))
    places = ", ".join(f"{ordinal(place)} {name(seat)}" for seat, place in state.places.items())
    heading = "Final places" if state.winners else "So far"
    return [
        *page,
        [],
        line(f"{heading}{' (contested)' if state.contested else ''}: {places}."),
        *legend,
        line(game.goal),
    ]


def melds_lines(rows: Sequence[SeatRow], you: int) -> list[Line]:
    """List the melds by their numbers, and then any points that they are worth to the seats."""
    melds = {}
    for row in rows:
        whose = "Your" if row.seat == you else f"{row.name}'s"
        for number, meld in row.melds.items():
            cards = meld_line(meld, (), True, row.laid_by.get(number))
            melds[number] = line(f"{whose} meld {number}: ", cards)
    laid = ", ".join(f"{row.name} {row.laid}" for row in rows if row.laid)
    return [*(melds[n] for n in sorted(melds)), *([line(f"Points laid: {laid}.")] if laid else [])]


def pile_line(position: Position) -> Line:
    """Write the discards that can be reached: the top one, or all of a pile that is spread out."""
    if position.rules.terms.spread_pile and position.discards:
        return line("Discards, from the top: ", joined(reversed(position.discards)))
    return line("Discard: ", position.discards[-1] if position.discards else "none")


def notes_lines(position: Position) -> list[Line]:
    """Return what a front that paints no table must say besides the melds."""
    note = words_of(position.rules).table_reminder(position)
    stock = line(f"Stock: {count(len(position.stock), 'card')}.")
    piles = [pile_line(position), stock] if position.rules.terms.spread_pile else []
    return [*piles, *([line(note, " ", stock)] if note else [])]


def turn_line(charter: Charter, position: Position, you: int) -> Line:
    whose = "your" if position.turn == you else f"{charter.player(position.turn).spelt}'s"
    deal = words_of(position.rules).name_of_hand(position)
    return line(f"It is {whose} turn. Deal {deal}. ", pile_line(position), ".")


def table_page(state: State, position: Position, you: int) -> list[Line]:
    page = [styled(f"Deal {words_of(position.rules).name_of_hand(position)}", "title")]
    for row in seat_rows(state, position, you):
        held = "gone" if row.held is None else count(row.held, "card")
        about = f"{row.name}: {held}, score {row.score}"
        if row.laid is not None:
            about += f", laid {row.laid}"
        if row.goal:
            about += f", {'down with' if row.melds else 'needs'} {row.goal}"
        page.append(line(about, ", took ", joined(row.taken)) if row.taken else line(about))
        for number, meld in row.melds.items():
            page.append(
                line(f"  meld {number}: ", meld_line(meld, (), True, row.laid_by.get(number)))
            )
    note = words_of(position.rules).table_reminder(position)
    page += [line(note)] if note else []
    return [*page, line(f"Stock: {count(len(position.stock), 'card')}. ", pile_line(position))]
