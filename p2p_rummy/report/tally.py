"""Games and wins for each person, over the games that are finished."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from p2p_rummy.log.charter import Player
from p2p_rummy.log.identity import fingerprint
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.text import clean, count, folded


class Tallied(NamedTuple):
    name: str  # This is the name under which they last played.
    games: int
    wins: int
    identity: str | None
    bot: bool


class Tally(NamedTuple):
    rows: list[Tallied]  # Whoever has the most wins comes first.
    contested: int  # This many games are left out, since they were finished with no majority.


def tally(games: Sequence[SavedGame]) -> Tally:
    """Count each person's games and wins.

    `games` has the latest first. It may hold one game twice, and that game counts once.
    """
    # An opener can keep a table's id from game to game, but each game has its own charter.
    copies: dict[bytes, list[SavedGame]] = {}
    for game in games:
        if game.is_finished and game.charter:
            copies.setdefault(game.charter.hash, []).append(game)
    sound = [next((g for g in same if not g.is_contested), None) for same in copies.values()]
    return Tally(_rows([game for game in reversed(sound) if game]), sound.count(None))


def _rows(earliest_first: Sequence[SavedGame]) -> list[Tallied]:
    seats: list[tuple[Player, bool]] = []
    for game in earliest_first:
        if game.result and (charter := game.charter_with_latecomers):
            seats += [(p, n in game.result.winners) for n, p in enumerate(charter.players, 1)]
    # A seat with no identity counts for whoever first came under that name with one.
    first_keys = {folded(p.name): fingerprint(p) for p, _ in reversed(seats) if p.identity}
    names, played, won = {}, Counter[tuple[str, str, bool]](), Counter[tuple[str, str, bool]]()
    for player, has_won in seats:
        key = "" if player.bot else fingerprint(player) or first_keys.get(folded(player.name), "")
        who = key, "" if key else folded(player.name), player.bot
        names[who] = clean(player.name)
        played[who] += 1
        won[who] += has_won
    rows = (Tallied(names[who], played[who], won[who], who[0] or None, who[2]) for who in names)
    return sorted(rows, key=lambda row: (-row.wins, row.games, row.name))


def tally_lines(totals: Tally) -> list[str]:
    rows = totals.rows
    namesakes = Counter(folded(row.name) for row in rows if not row.bot)

    def who(row: Tallied) -> str:
        if row.bot or namesakes[folded(row.name)] == 1:
            return f"{row.name} (a bot)" if row.bot else row.name
        return f"{row.name} (key {(row.identity or 'none')[:9]})"

    lines = [f"{who(row)}: {count(row.wins, 'win')} in {count(row.games, 'game')}" for row in rows]
    if totals.contested:
        lines.append(
            f"Left out: {count(totals.contested, 'game')} finished with no majority, when too "
            "few players went on without the others."
        )
    return lines or ["No game has been finished yet."]
