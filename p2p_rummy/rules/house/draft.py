"""House rules in the making: questions in a family's words, each with the answers to step through.

A draft is the settings of a file, so it passes through the same reading and checks as one.
"""

from copy import deepcopy
from typing import Any

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANK_NAMES
from p2p_rummy.rules.catalogue import game_of, meaningful
from p2p_rummy.rules.house.build import house_rules, unchecked_rules
from p2p_rummy.rules.house.sentences import points, statements
from p2p_rummy.rules.house.writing import settings_of
from p2p_rummy.rules.keys.declaration import numbers
from p2p_rummy.rules.keys.form import Link, Page, Setting, setting_in
from p2p_rummy.rules.ruleset import Rules

_POINTS = numbers(*range(16), 20, 25, 30, 40, 50, 100)
_SCORED = {"ace": "An ace", "court": "A jack, queen or king", "wild": "A wild"}


class Draft:
    def __init__(self, start: Rules, changes: object = None) -> None:
        """Start from the rules `start`, with the `changes` of an earlier draft if there are any.

        Those may be unplayable as yet. Raise RulesError only if they are not house rules at all.
        """
        self.start, self._first = start, settings_of(start)
        self.reset()
        if changes and isinstance(changes, dict):
            stated, game = self._first | changes, game_of(start)
            rules = unchecked_rules(
                {k: v for k, v in stated.items() if game.has_meaning(k, stated)}
            )
            rules.check_ranges()
            if rules.based_on != start.based_on or not rules.terms.deals:
                raise RulesError(f"Those are not changes to {start.name}.")
            self._begin_with(settings_of(rules))

    def reset(self) -> None:
        self._begin_with(deepcopy(self._first))

    def _begin_with(self, settings: dict[str, Any]) -> None:
        self._settings, self._own_pages = settings, game_of(self.start).form(settings)

    @property
    def changes(self) -> dict[str, Any]:
        """These settings differ from the start. They are given as a rules file states them."""
        return {
            key: value for key, value in self._meaningful().items() if value != self._first.get(key)
        }

    @property
    def unchecked(self) -> Rules:
        return unchecked_rules(self._meaningful())

    def rules(self) -> Rules:
        """Return the drafted rules, or raise RulesError if they can't be played.

        A key from a later version that makes no difference goes back to its default, so that nobody
        needs a newer program because of it.
        """
        rules = self.unchecked
        moot = {
            key: rule.default
            for key, rule in rules.changed().items()
            if rule.since > 1 and key in meaningful(rules) and not rule.matters_in(rules)
        }
        return house_rules(self._meaningful() | moot)

    @property
    def is_changed(self) -> bool:
        return self.unchecked != Draft(self.start).unchecked

    def first_page(self) -> Page:
        points = Page("Points", "What does a card count?", self._points)
        more = Page("More rules", "The questions that fewer families ask.", self._questions)

        def rows() -> list[Setting | Link]:
            links = self._own_pages.links()
            if "points" in self._settings:
                links.append(Link("points", "What cards count…", lambda: points))
            about = (
                "wilds, swaps, bonuses, clocks"
                if "jokers" in self._settings
                else "the dealer, clocks"
            )
            return [
                *self._questions(common=True),
                *links,
                Link("more", "More…", lambda: more, about),
            ]

        return Page("House rules", "How does your family play?", rows)

    def _questions(self, common: bool = False) -> list[Setting]:
        """Return the questions that make a difference, as things stand."""
        rules = self.unchecked
        said, rows = statements(rules), []
        for key, rule in meaningful(rules).items():
            if rule.asks and rule.common == common and rule.matters_in(rules):
                row = setting_in(
                    self._settings, key, rule.asks, rule.offers, self._first, rule.default
                )
                row = self._own_pages.in_every_deal(row)
                rows.append(row._replace(says=said[rule.told_with or key].text))
        return rows

    def _points(self) -> list[Setting]:
        table, first = self._settings["points"], self._first["points"]
        rows = [setting_in(table, key, asks, _POINTS, first) for key, asks in _SCORED.items()]
        if "low_ace" in first or self.unchecked.terms.opening:
            offers = _POINTS if "low_ace" in first else {None: "as any ace", **_POINTS}
            rows.insert(1, setting_in(table, "low_ace", "An ace low in a run", offers, first))
        for rank in (*RANK_NAMES[2:], *([RANK_NAMES[1]] if RANK_NAMES[1] in first else [])):
            offers = _POINTS if rank in first else {None: "as usual", **_POINTS}
            row = setting_in(table, rank, f"Each {rank}", offers, first)
            if rank in table and rank not in self._meaningful()["points"]:
                # The rank has been made wild, and counts as one until it is given points anew.
                row = row._replace(
                    offers={**offers, None: f"{table['wild']}, as a wild"}, value=None
                )
            rows.append(row)
        says = points(self.unchecked).text
        return [row._replace(says=says) for row in rows]

    def _meaningful(self) -> dict[str, Any]:
        settings, game = self._settings, game_of(self.start)
        stated = {key: value for key, value in settings.items() if game.has_meaning(key, settings)}
        if "points" not in stated:
            return stated
        # As in a file, a rank that has been made wild counts as one, until it is given points anew.
        made_wild = set(settings["wild_ranks"]) - set(self._first["wild_ranks"])
        first, now = self._first["points"], settings["points"]
        kept = {key: n for key, n in now.items() if key not in made_wild or n != first.get(key)}
        return stated | {"points": kept}
