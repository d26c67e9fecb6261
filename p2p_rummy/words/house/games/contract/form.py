"""The pages of the form on which a family states its deals."""

from functools import partial
from typing import Any, NamedTuple

from p2p_rummy.rules.games.contract.keys import (
    MAX_CONTRACT_MELDS,
    MAX_DEALS,
    DealKeys,
    read_contract,
    write_contract,
)
from p2p_rummy.rules.keys.declaration import declared
from p2p_rummy.rules.keys.shared import CARDS_EACH
from p2p_rummy.rules.terms import Contract, Need
from p2p_rummy.words.house import amounts
from p2p_rummy.words.house.form import Link, OwnPages, Page, Setting, setting_in
from p2p_rummy.words.house.games.contract.deal import DEAL_WORDS
from p2p_rummy.words.lines import Part
from p2p_rummy.words.messages import say, say_as, say_n

THE_CONTRACTS = say("The contracts")
_BY_DEAL = "by_deal"
_NEEDS = [Need("set", n) for n in range(3, 9)] + [Need("run", n) for n in range(3, 14)]

# The deals are kept as a file states them, and are changed in place.
StatedDeals = list[dict[str, Any]]


class _Differences(NamedTuple):
    """What a key was for the game, and for each deal that had its own, while the deals differed."""

    usual: object
    own: list[tuple[dict[str, Any], object]]

    def of(self, deal: dict[str, Any], otherwise: object) -> object:
        # Deals are added and removed meanwhile, so their places won't do to find them.
        return next((value for other, value in self.own if other is deal), otherwise)


class DealPages(OwnPages):
    def __init__(self, settings: dict[str, Any]) -> None:
        self._deals: StatedDeals = settings["deals"]
        self._earlier: dict[str, _Differences] = {}

    def links(self) -> list[Link]:
        page = Page(THE_CONTRACTS, say("Choose a deal to change it."), self._rows)
        about = say_n("{count} deal", "{count} deals", len(self._deals))
        return [Link("deals", say("The contracts…"), lambda: page, about)]

    def in_every_deal(self, setting: Setting) -> Setting:
        """An answer takes the place of the deals' own, and "by deal" brings those back."""
        key, usual = setting.key, setting.value
        if key not in declared(DealKeys):
            return setting
        now = _Differences(usual, [(deal, deal[key]) for deal in self._deals if key in deal])
        values = self._values(now)
        value = _BY_DEAL if len(values) > 1 else next(iter(values))
        earlier = now if len(values) > 1 else self._earlier.get(key)
        offers = [*setting.offers.items()]
        if earlier and len(self._values(earlier)) > 1:
            # Standing next to the usual answer, it is one step from the answers near that.
            place = next((n for n, (v, _) in enumerate(offers, 1) if v == earlier.usual), 0)
            offers.insert(place, (_BY_DEAL, say_as("differs from deal to deal", "by deal")))
        if value not in dict(offers):
            offers.insert(0, (value, str(value)))

        def change(to: object) -> None:
            if earlier:
                self._earlier[key] = earlier
            wanted = earlier if earlier and to == _BY_DEAL else _Differences(to, [])
            for deal in self._deals:
                deal.pop(key, None)
                if (own := wanted.of(deal, None)) is not None:
                    deal[key] = own
            setting.change(wanted.usual)

        return setting._replace(offers=dict(offers), value=value, change=change)

    def _values(self, differences: _Differences) -> set[object]:
        return {differences.of(deal, differences.usual) for deal in self._deals}

    def _rows(self) -> list[Setting | Link]:
        deals = self._deals

        def add() -> Page:
            deals.append(dict(deals[-1]))
            return _deal_page(deals, len(deals))

        def deal_the_others(cards: int) -> None:
            for deal in deals:
                deal.setdefault("cards", cards)

        links = [
            Link(f"deal {n}", _about(n, deal), partial(_deal_page, deals, n), None)  # no words
            for n, deal in enumerate(deals, 1)
        ]
        if len(deals) < MAX_DEALS:
            links.append(Link("add", say("Add a deal"), add))
        asks, usual = say("How many cards in every deal?"), deals[0]["cards"]
        cards = Setting(
            "cards", asks, DEAL_WORDS["cards"].labels(CARDS_EACH), usual, deal_the_others
        )
        return [self.in_every_deal(cards), *links]


def _about(number: int, deal: dict[str, Any]) -> Part:
    cards, needs = amounts.cards(deal["cards"]), read_contract(deal["contract"], "contract")
    return say(
        "Deal {number}: {cards}, {contract}", number=number, cards=cards, contract=Contract(needs)
    )


def _deal_page(deals: StatedDeals, number: int) -> Page:
    deal = deals[number - 1]
    first = dict(deal)

    def remove() -> None:
        del deals[number - 1]

    def rows() -> list[Setting | Link]:
        removal = [Link("remove", say("Remove this deal"), remove)] if len(deals) > 1 else []
        own_rules = [
            setting_in(deal, key, words.asks, words.labels(rule.offers), first, rule.offers[0])
            for key, rule in declared(DealKeys).items()
            if (words := DEAL_WORDS[key]).asks
        ]
        return [*_melds(deal), *own_rules, *removal]

    return Page(say("Deal {number}", number=number), say("The contract is all of its melds."), rows)


def _melds(deal: dict[str, Any]) -> list[Setting]:
    melds = deal["contract"].split(", ")

    def change(at: int, meld: str) -> None:
        deal["contract"] = ", ".join(filter(None, [*melds[:at], meld, *melds[at + 1 :]]))

    rows = []
    for at, meld in enumerate([*melds, ""][:MAX_CONTRACT_MELDS]):
        # Only the last meld can be taken away, so that no row moves while it is being changed.
        offers: dict[str, Part] = {"": say_as("meld", "none")} if 0 < at >= len(melds) - 1 else {}
        needs = [*_NEEDS, *(read_contract(meld, "contract") if meld else ())]
        offers |= {write_contract((need,)): _label(need) for need in needs}
        key, asks = f"meld {at + 1}", say("Meld {number}", number=at + 1)  # no words
        rows.append(Setting(key, asks, offers, meld, partial(change, at)))
    return rows


def _label(need: Need) -> Part:
    if need.kind == "set":
        return say("a set of {size}", size=need.size)
    return say("a run of {size}", size=need.size)
