"""A saved game as lists show it.

Its log is only skimmed, so that hundreds can be listed at once, and nothing here has been checked.
The exception is `is_contested`, which asks the referee about the few logs that a skim can't clear.
"""

import json
import os
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from p2p_rummy.log.bodies import Result
from p2p_rummy.log.charter import Charter, Header
from p2p_rummy.log.encoding import Malformed
from p2p_rummy.log.entries import Ballot
from p2p_rummy.log.reader import Unreadable, parse_line
from p2p_rummy.store.files import StorageError, read_small
from p2p_rummy.store.logfile import read_lines
from p2p_rummy.text import clean, listing, same_name

LOG, SEAT, FORMER_SEAT = "log.jsonl", "seat.json", "former-seat.json"
_TAIL_BYTES = 16 * 1024


@dataclass(frozen=True)
class SavedGame:
    log: Path
    played_at: float = 0.0
    # This is true if seat.json is there, as it may be even in a finished game.
    resumable: bool = False

    @property
    def folder(self) -> Path:
        return self.log.parent

    @cached_property
    def charter(self) -> Charter | None:
        """The charter is as it was signed, or None if the log is damaged or had not begun here."""
        with suppress(Malformed, Unreadable):
            if os.path.isfile(self.log):
                # The file is closed at once, because Windows can't replace a log that is open.
                with closing(read_lines(self.log)) as lines:
                    header: Header = parse_line(*next(lines, (1, "")), Header)
                return header.charter
        return None

    @cached_property
    def charter_with_latecomers(self) -> Charter | None:
        """This charter has a seat for everyone who ever played, each with its latest key."""
        charter, result = self.charter, self.result
        if not charter or not charter.allows_motions:
            return charter
        if not result or len(result.scores) > len(charter.players) or charter.allows_new_keys:
            for admit in (ballot.admit for ballot in self._ballots if ballot.admit):
                charter = charter.amended(admit.seat, admit.player, admit.step)
        return charter

    @property
    def is_finished(self) -> bool:
        """A game is finished once all who remained have signed the result.

        It does not matter how the program stopped after that.
        """
        return self.result is not None

    @cached_property
    def result(self) -> Result | None:
        """The result comes from the end of the log. It is None while a signature is missing."""
        signed = self._results_by_seat
        if len(results := set(signed.values())) != 1:
            return None
        (result,) = results
        missing = set(range(1, len(result.scores) + 1)).difference(signed)
        if missing:
            for ballot in self._ballots:
                missing.difference_update(ballot.seats)
                if ballot.admit and ballot.admit.seat not in signed:
                    missing.add(ballot.admit.seat)
        return None if missing else result

    @property
    def was_played(self) -> bool:
        """A finished game was really played, unless it was cut short before anyone scored."""
        if self.result is None:
            return False
        if any(self.result.scores):
            return True
        return len(self._results_by_seat) > 1 and not any(ballot.end for ballot in self._ballots)

    @property
    def winners(self) -> tuple[int, ...]:
        """Nobody wins a game that all give up before anyone has scored."""
        signed = self.result.winners if self.result else ()
        return signed if self.was_played or len(signed) == 1 else ()

    @cached_property
    def may_be_contested(self) -> bool:
        """A finished game is in doubt if a skim shows an absence that may have had no majority."""
        if not self.result or not self.charter or not (charter := self.charter_with_latecomers):
            return False
        if charter.former or any(player.lender for player in charter.players):
            return any(ballot.absent for ballot in self._ballots)
        if len(self._results_by_seat) == len(self.result.scores):
            return False  # If every seat signed the result, whoever was absent has come back.
        # Only the referee knows from when a latecomer counts, so here none counts for a removal.
        founders = set(self.charter.seats)
        for ballot in self._ballots:
            founders.difference_update(ballot.seats)
            out = charter.machines(seat for seat in ballot.seats if seat in charter.seats)
            if ballot.absent and len(charter.machines(founders)) <= len(out):
                return True
            if ballot.admit and ballot.admit.seat in self.charter.seats:
                founders.add(ballot.admit.seat)
        return False

    @cached_property
    def is_contested(self) -> bool:
        """A game is contested if it was finished with no majority.

        If `may_be_contested` is true, finding out takes seconds, since the whole log is audited.
        """
        if not self.may_be_contested:
            return False
        # The import is here because every command loads this module, and few need an audit.
        from p2p_rummy.log.audit import audit

        with closing(read_lines(self.log)) as lines:
            state = audit(lines).state
        # A log that does not hold to its end can't clear the doubt.
        return not (state and state.ended) or bool(state.contested)

    @cached_property
    def _results_by_seat(self) -> dict[int, Result]:
        """Each seat maps to the result that it signed in the last lines of the log."""
        tail, results = b"", {}
        if os.path.isfile(self.log):
            with suppress(OSError), self.log.open("rb") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
                # Without its zero bytes, ASCII is the same in UTF-8, UTF-16 and UTF-32.
                tail = file.read().replace(b"\0", b"")
        for text in (text for text in tail.splitlines() if b'"result"' in text):
            with suppress(ValueError, RecursionError, LookupError, TypeError):
                entry = json.loads(text)
                results[entry["seat"]] = msgspec.convert(entry["body"], Result)
        return results

    @cached_property
    def _ballots(self) -> list[Ballot]:
        ballots = []
        with suppress(Unreadable), closing(read_lines(self.log)) as lines:
            for number, text in lines:
                # Only a ballot has this key, but a name could be the same word.
                if '"attempt"' in text:
                    with suppress(Malformed):
                        ballots.append(parse_line(number, text, Ballot))
        return ballots

    @cached_property
    def deal(self) -> int:
        """The game had got to about this deal. Each but the first begins with a step of Ready."""
        steps = set()
        with suppress(Unreadable), closing(read_lines(self.log)) as lines:
            for text in (text for _, text in lines if '"type":"ready"' in text):
                with suppress(ValueError, RecursionError, LookupError, TypeError):
                    steps.add(int(json.loads(text)["step"]))
        return 1 + len(steps)

    @property
    def can_rejoin(self) -> bool:
        return self.resumable or os.path.exists(self.folder / FORMER_SEAT)

    @property
    def id(self) -> str:
        """The id is the table's, and an opener can give it to one game after another."""
        return self.folder.name.partition("-")[0]

    @property
    def title(self) -> str:
        return clean(self.charter.name) if self.charter else f"Table {clean(self.id[:8])}"

    @property
    def rules(self) -> str:
        return clean(self.charter.rules.name) if self.charter else "a game"

    @property
    def status(self) -> str:
        return "finished" if self.is_finished else "unfinished" if self.resumable else "left"

    @property
    def players(self) -> list[str]:
        charter = self.charter_with_latecomers
        return [clean(name) for name in charter.names] if charter else []

    @property
    def outcome(self) -> str:
        """The outcome says how the game ended, such as 'Ann won', or else gives its status."""
        if self.is_contested:
            return "finished with no majority"
        names = [name for seat, name in enumerate(self.players, 1) if seat in self.winners]
        if self.is_finished and not names:
            return "ended with no winner"
        return f"{listing(names)} won" if names else self.status

    def seat_in(self, charter: Charter) -> int | None:
        """Return the seat of the person whose folder this is, or None if the charter has none."""
        # The folder's name ends with the first bytes of the person's link.
        own = self.folder.name.partition("-")[2]
        seats = (n for n, p in enumerate(charter.players, 1) if p.link.hex().startswith(own))
        return next((seat for seat in seats if own and not charter.player(seat).bot), None)

    def is_seat_of(self, name: str) -> bool:
        if self.charter and (seat := self.seat_in(self.charter)):
            return same_name(self.charter.player(seat).name, name)
        for file in (SEAT, FORMER_SEAT):  # A latecomer is not in the log's first line.
            with suppress(StorageError, ValueError, RecursionError, LookupError, TypeError):
                seated = json.loads(read_small(self.folder / file, 64 * 1024))["name"]
                return same_name(str(seated), name)
        return False

    def answers_to(self, wanted: str) -> bool:
        return same_name(self.title, wanted) or self.id.startswith(wanted.lower())


def of_latest_game(games: Sequence[SavedGame]) -> list[SavedGame]:
    """Return the saved games that are of the same game as the first in the list.

    There may be several, since a home can hold more than one seat of a game. Games are told apart
    by their charters. A folder that has none yet goes by its table's id.
    """
    at_table = [game for game in games if game.id == games[0].id]
    latest = next((game.charter for game in at_table if game.charter), None)
    return [game for game in at_table if game.charter in (None, latest)]


def former_seat(games: Sequence[SavedGame], name: str) -> SavedGame | None:
    """Return this person's seat in the latest of the games, if they can have it back."""
    return next((g for g in of_latest_game(games) if g.can_rejoin and g.is_seat_of(name)), None)


def saved_in(folder: Path) -> SavedGame | None:
    log, resumable = folder / LOG, os.path.exists(folder / SEAT)
    with suppress(OSError):
        if log.is_file():
            return SavedGame(log, log.stat().st_mtime, resumable)
    return SavedGame(log, folder.stat().st_mtime, True) if resumable else None
