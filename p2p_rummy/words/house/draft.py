"""House rules in the making: questions in a family's words, each with the answers to step through.

A draft is the settings of a file, so it passes through the same reading and checks as one.
"""

from copy import deepcopy
from typing import Any

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANK_NAMES
from p2p_rummy.rules.catalogue import game_of, meaningful
from p2p_rummy.rules.house.build import house_rules, unchecked_rules
from p2p_rummy.rules.house.settings import settings_of
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.words.house.form import Link, OwnPages, Page, Setting, setting_in
from p2p_rummy.words.house.keys import WORDS
from p2p_rummy.words.house.sentences import points, statements
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say

_POINTS: dict[int | None, Part] = {n: str(n) for n in (*range(16), 20, 25, 30, 40, 50, 100)}
_SCORED = {"ace": say("An ace"), "court": say("A jack, queen or king"), "wild": say("A wild")}


class RulesDraft:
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
                raise RulesError(say("Those are not changes to {game}.", game=start.name))
            self._begin_with(settings_of(rules))

    def reset(self) -> None:
        self._begin_with(deepcopy(self._first))

    def _begin_with(self, settings: dict[str, Any]) -> None:
        pages = next(filter(None, (WORDS[key].pages for key in settings)), None)
        self._settings, self._own_pages = settings, pages(settings) if pages else OwnPages()

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that differ from the start, as a rules file states them."""
        return {
            key: value for key, value in self._meaningful().items() if value != self._first.get(key)
        }

    @property
    def unchecked(self) -> Rules:
        return unchecked_rules(self._meaningful())

    def rules(self) -> Rules:
        """Return the drafted rules, or raise RulesError if they can't be played.

        An answer that has stopped making a difference goes back to its default, where the encoding
        leaves it out. So it can't clash with another, or make a preset look like house rules.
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
        return self.unchecked != RulesDraft(self.start).unchecked

    def first_page(self) -> Page:
        points = Page(say("Points"), say("What does a card count?"), self._points)
        more = Page(
            say("More rules"), say("The questions that fewer families ask."), self._questions
        )

        def rows() -> list[Setting | Link]:
            links = self._own_pages.links()
            if "points" in self._settings:
                links.append(Link("points", say("What cards count…"), lambda: points))
            about = (
                say("wilds, swaps, bonuses, clocks")
                if "jokers" in self._settings
                else say("the dealer, clocks")
            )
            return [
                *self._questions(common=True),
                *links,
                Link("more", say("More…"), lambda: more, about),
            ]

        return Page(say("House rules"), say("How does your family play?"), rows)

    def _questions(self, common: bool = False) -> list[Setting]:
        """Return the questions that make a difference, as things stand."""
        rules = self.unchecked
        said, rows = statements(rules), []
        for key, rule in meaningful(rules).items():
            words = WORDS[key]
            if words.asks and rule.common == common and rule.matters_in(rules):
                offers = words.labels(rule.offers)
                row = setting_in(self._settings, key, words.asks, offers, self._first, rule.default)
                row = self._own_pages.in_every_deal(row)
                rows.append(row._replace(says=said[words.told_with or key].text))
        return rows

    def _points(self) -> list[Setting]:
        table, first = self._settings["points"], self._first["points"]
        rows = [setting_in(table, key, asks, _POINTS, first) for key, asks in _SCORED.items()]
        if "low_ace" in first or self.unchecked.terms.opening:
            offers = _POINTS if "low_ace" in first else {None: say("as any ace"), **_POINTS}
            rows.insert(1, setting_in(table, "low_ace", say("An ace low in a run"), offers, first))
        for rank in (*RANK_NAMES[2:], *([RANK_NAMES[1]] if RANK_NAMES[1] in first else [])):
            offers = _POINTS if rank in first else {None: say("as usual"), **_POINTS}
            row = setting_in(table, rank, say("Each {rank}", rank=rank), offers, first)
            if rank in table and rank not in self._meaningful()["points"]:
                # The rank has been made wild, and counts as one until it is given points anew.
                as_a_wild = say("{points}, as a wild", points=table["wild"])
                row = row._replace(offers={**offers, None: as_a_wild}, value=None)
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
