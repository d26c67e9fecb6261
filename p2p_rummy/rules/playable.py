"""The checks that a rule set can be played, and by how many."""

from contextlib import suppress
from typing import TYPE_CHECKING

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANKS
from p2p_rummy.text import MAX_TITLE_CHARS, count, is_clean

if TYPE_CHECKING:
    from p2p_rummy.rules.ruleset import Rules

TABLE_SIZES = range(2, 9)


def check_rules(rules: "Rules") -> None:
    """Refuse rules that no table could play, from a file and from a peer alike."""
    if not is_clean(rules.name, MAX_TITLE_CHARS):
        raise RulesError(f"name must be plain text of 1 to {MAX_TITLE_CHARS} characters.")
    if bool(rules.deals) != rules.game.has_contracts:
        raise RulesError("Contract Rummy needs at least one deal, and basic Rummy has none.")
    columns = (len(rules.packs), len(rules.jokers), len(rules.cards_dealt))
    if columns != (7, 7, 0 if rules.game.has_contracts else 7):
        raise RulesError(
            "packs, jokers and cards_dealt each take one number, or seven for 2 to 8 players."
        )
    rules.check_ranges()
    for ranks in (list(rules.wild_ranks), [rank for rank, _ in rules.points.ranks]):
        if ranks != [rank for rank in RANKS if rank in ranks]:
            raise RulesError("Ranks must run from ace to king, each named once.")
    rules.game.check()
    if not table_sizes(rules):
        check_table(rules, TABLE_SIZES[0])


def check_table(rules: "Rules", players: int) -> None:
    """Refuse rules that this many players can't play."""
    if players not in TABLE_SIZES:
        raise RulesError(f"A table seats 2 to 8 players, not {players}.")
    for hand in range(1, (rules.game.hands or 1) + 1):
        setup, deal = rules.column(players, hand), rules.deal(hand)
        if not setup.serves(players):
            raise RulesError(
                f"Too few cards: {players} players with {setup.cards} each need "
                f"{players * setup.cards + 2}, and {count(setup.packs, 'pack')} with "
                f"{count(setup.jokers, 'joker')} make {len(setup.deck)}. "
                "Add a pack, deal fewer cards, or seat fewer players."
            )
        wilds = sum(map(rules.is_wild, setup.deck))
        largest = rules.largest_set(setup.packs) or 4 * setup.packs + wilds
        for need in deal.contract if deal else ():
            if need.kind == "set" and need.size > largest:
                raise RulesError(
                    f"Deal {hand}: no set of {need.size} can be made from "
                    f"{count(setup.packs, 'pack')}. Add a pack, or make the set smaller."
                )


def table_sizes(rules: "Rules") -> list[int]:
    """The numbers of players that these rules can seat."""
    sizes = []
    for players in TABLE_SIZES:
        with suppress(RulesError):
            check_table(rules, players)
            sizes.append(players)
    return sizes
