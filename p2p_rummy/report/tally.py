"""The family's record: which games count, for whom, and what they add up to."""

import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import permutations
from typing import Literal, NamedTuple

from p2p_rummy.log.charter import Charter
from p2p_rummy.report.persons import Person, Persons
from p2p_rummy.rules.house.build import preset_called
from p2p_rummy.store.files import StorageError
from p2p_rummy.store.home import Home
from p2p_rummy.store.record import Corrections, Namesakes, read_record
from p2p_rummy.store.saved import SavedGame
from p2p_rummy.text import clean, same_name
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, sentences

WhyLeftOut = Literal["contested", "damaged", "struck out", "unplayed", "watched"]


class Wanted(NamedTuple):
    rules: str = ""  # Only games of these rules count, or of rules that are based on this preset.
    since: date | None = None

    def fits(self, game: SavedGame) -> bool:
        if self.since and date.fromtimestamp(game.played_at) < self.since:
            return False
        if not (name := self.rules) or not game.charter:
            return not name
        rules = game.charter.rules
        return same_name(rules.name, name) or rules.based_on == preset_called(name)


class Wins(NamedTuple):
    games: int
    wins: int


class Duel(NamedTuple):
    """Of the games that two people both played, the first ended ahead of `name` in so many."""

    name: str
    games: int
    ahead: int
    behind: int
    identity: str | None


class Average(NamedTuple):
    """A person's mean final score in so many games of these rules."""

    rules: str
    against_bots: bool
    games: int
    score: float


class Tallied(NamedTuple):
    name: str  # The name under which they last played.
    games: int
    wins: int
    identity: str | None
    bot: bool
    with_people: Wins
    against_bots: Wins  # In these games there was only one person.
    average_scores: Sequence[Average]
    head_to_head: Sequence[Duel]

    @property
    def averages(self) -> dict[str, float]:
        """By the name of the rules. Games against bots count only for whoever has no others."""
        against_bots = not self.with_people.games
        return {a.rules: a.score for a in self.average_scores if a.against_bots == against_bots}


class Tally(NamedTuple):
    rows: list[Tallied]  # Whoever has the most wins comes first.
    wanted: Wanted
    games: int  # So many games were counted.
    rules: list[str]  # The names of the rules that they were played by.
    left_out: Counter[WhyLeftOut]
    open_names: list[Namesakes]  # Nobody has said yet whether these are one person's.
    problem: Part = ""


class _Place(NamedTuple):
    """How one person did in one game."""

    game: str
    is_against_bots: bool
    score: int
    has_won: bool
    rank: tuple[bool, int]  # The greater rank is the better place.


def tally_of(home: Home, games: Sequence[SavedGame], wanted: Wanted = Wanted()) -> Tally:  # noqa: B008
    """Return the tally of the home's games, which must have been audited.

    If the home's record can't be read, no game is struck out, and the tally says so.
    """
    try:
        return tally(games, read_record(home), wanted)
    except StorageError as error:
        problem = sentences(error.fact, say("Meanwhile no game is struck out."))
        return tally(games, Corrections(), wanted)._replace(problem=problem)


def tally(games: Sequence[SavedGame], record: Corrections, wanted: Wanted = Wanted()) -> Tally:  # noqa: B008
    """`games` has the latest first. It may hold one game twice, and that game counts once."""
    # An opener can keep a table's id from game to game, but each game has its own charter.
    copies: dict[str, list[SavedGame]] = {}
    for game in games:
        if game.summary:
            copies.setdefault(game.summary.charter_hash or str(game.log), []).append(game)
    counted, left_out, struck_out = [], Counter[WhyLeftOut](), set(record.struck_out)
    for name, same in reversed(copies.items()):
        fitting = [game for game in same if wanted.fits(game)]
        finished = [game for game in fitting if game.is_finished]
        sound = next((game for game in finished if not game.is_contested), None)
        if not finished:
            if any(game.is_damaged for game in fitting):
                left_out["damaged"] += 1
        elif all(game.was_watched for game in same):
            left_out["watched"] += 1
        elif name in struck_out:
            left_out["struck out"] += 1
        elif not sound or not sound.was_played:
            left_out["unplayed" if sound else "contested"] += 1
        else:
            counted.append(sound)
    charters = [charter for game in counted if (charter := game.charter_with_latecomers)]
    persons = Persons(charters, record.names)
    tables = [_places(*pair, persons) for pair in zip(counted, charters, strict=True)]
    rules = sorted({clean(name) for name in {charter.rules.name for charter in charters}})
    return Tally(_rows(tables, persons), wanted, len(counted), rules, left_out, persons.open_names)


def _places(game: SavedGame, charter: Charter, persons: Persons) -> dict[Person, _Place]:
    assert game.summary and game.result
    scores, sign = game.result.scores, -1 if game.summary.lowest_wins else 1
    is_alone = sum(not player.bot for player in charter.players) == 1
    name, places = clean(charter.rules.name), {}
    for seat, (player, score) in enumerate(zip(charter.players, scores, strict=False), 1):
        has_won = seat in game.result.winners
        rank = has_won, sign * score
        places[persons.of(player)] = _Place(name, is_alone, score, has_won, rank)
    return places


def _rows(tables: Sequence[Mapping[Person, _Place]], persons: Persons) -> list[Tallied]:
    own: dict[Person, list[_Place]] = {}
    duels: dict[Person, dict[Person, list[int]]] = {}
    for table in tables:
        for person, place in table.items():
            own.setdefault(person, []).append(place)
        for one, other in permutations((person for person in table if not person.bot), 2):
            ours, theirs = table[one].rank, table[other].rank
            duels.setdefault(one, {}).setdefault(other, []).append(
                (ours > theirs) - (ours < theirs)
            )
    rows = [
        Tallied(
            persons.name_of(person),
            *_count(places),
            identity=person.key or None,
            bot=person.bot,
            with_people=_count(place for place in places if not place.is_against_bots),
            against_bots=_count(place for place in places if place.is_against_bots),
            average_scores=_averages(places),
            head_to_head=[
                Duel(
                    persons.name_of(other),
                    len(ends),
                    ends.count(1),
                    ends.count(-1),
                    other.key or None,
                )
                for other, ends in duels.get(person, {}).items()
            ],
        )
        for person, places in own.items()
    ]
    return sorted(rows, key=lambda row: (-row.wins, row.games, row.name))


def _count(places: Iterable[_Place]) -> Wins:
    won = [place.has_won for place in places]
    return Wins(len(won), sum(won))


def _averages(places: Sequence[_Place]) -> list[Average]:
    scores: dict[tuple[str, bool], list[int]] = {}
    for place in places:
        scores.setdefault((place.game, place.is_against_bots), []).append(place.score)
    return [
        Average(*kind, len(each), round(statistics.fmean(each), 1)) for kind, each in scores.items()
    ]
