"""The pages of the form on which a family states its deals."""

from functools import partial
from typing import Any

from p2p_rummy.rules.games.contract.keys import (
    MAX_CONTRACT_MELDS,
    MAX_DEALS,
    DealKeys,
    read_contract,
)
from p2p_rummy.rules.keys.declaration import declared
from p2p_rummy.rules.keys.form import Link, Page, Setting, setting_in
from p2p_rummy.rules.keys.shared import CARDS_EACH
from p2p_rummy.rules.terms import Contract

_MELDS = {f"set {n}": f"a set of {n}" for n in range(3, 9)}
_MELDS |= {f"run {n}": f"a run of {n}" for n in range(3, 14)}

# The deals are kept as a file states them, and are changed in place.
StatedDeals = list[dict[str, Any]]


def deals_page(deals: StatedDeals) -> Page:
    def add() -> Page:
        deals.append(dict(deals[-1]))
        return _deal_page(deals, len(deals))

    def rows() -> list[Setting | Link]:
        links = [
            Link(f"deal {n}", f"Deal {n}: {_about(deal)}", partial(_deal_page, deals, n), None)
            for n, deal in enumerate(deals, 1)
        ]
        if len(deals) < MAX_DEALS:
            links.append(Link("add", "Add a deal", add))
        return [_cards_in_every_deal(deals), *links]

    return Page("The contracts", "Choose a deal to change it.", rows)


def _about(deal: dict[str, Any]) -> str:
    return f"{deal['cards']} cards, {Contract(read_contract(deal['contract'], 'contract'))}"


def _cards_in_every_deal(deals: StatedDeals) -> Setting:
    cards = {deal["cards"] for deal in deals}
    value = next(iter(cards)) if len(cards) == 1 else None

    def change(to: int | None) -> None:
        if to:
            for deal in deals:
                deal["cards"] = to if value else max(cards)

    offers = {None: "by deal", **CARDS_EACH}
    return Setting("cards", "How many cards in every deal?", offers, value, change)


def _deal_page(deals: StatedDeals, number: int) -> Page:
    deal = deals[number - 1]

    def remove() -> None:
        del deals[number - 1]

    def rows() -> list[Setting | Link]:
        removal = [Link("remove", "Remove this deal", remove)] if len(deals) > 1 else []
        own_rules = [
            setting_in(deal, key, rule.asks, rule.offers, deal, next(iter(rule.offers)))
            for key, rule in declared(DealKeys).items()
            if rule.asks
        ]
        return [*_melds(deal), *own_rules, *removal]

    return Page(f"Deal {number}", "The contract is all of its melds.", rows)


def _melds(deal: dict[str, Any]) -> list[Setting]:
    melds = deal["contract"].split(", ")

    def change(at: int, meld: str) -> None:
        deal["contract"] = ", ".join(filter(None, [*melds[:at], meld, *melds[at + 1 :]]))

    rows = []
    for at, meld in enumerate([*melds, ""][:MAX_CONTRACT_MELDS]):
        # Only the last meld can be taken away, so that no row moves while it is being changed.
        offers = ({"": "none"} if 0 < at >= len(melds) - 1 else {}) | _MELDS
        offers = offers if meld in offers else {**offers, meld: meld}
        rows.append(Setting(f"meld {at + 1}", f"Meld {at + 1}", offers, meld, partial(change, at)))
    return rows
