"""The checks that a rule set can be played, and by how many."""

from contextlib import suppress

from p2p_rummy.errors import RulesError
from p2p_rummy.rules.cards import RANKS
from p2p_rummy.rules.catalogue import game_of, meaningful
from p2p_rummy.rules.keys import flaws
from p2p_rummy.rules.keys.declaration import declared
from p2p_rummy.rules.ruleset import Rules
from p2p_rummy.rules.terms import TABLE_SIZES
from p2p_rummy.text import MAX_TITLE_CHARS, is_clean


def check_rules(rules: Rules) -> None:
    """Refuse rules that no table could play, from a file and from a peer alike."""
    if not is_clean(rules.name, MAX_TITLE_CHARS):
        raise RulesError(flaws.NameNotPlain(MAX_TITLE_CHARS))
    columns = rules.packs, rules.jokers, *(deal.cards for deal in rules.terms.deals)
    if any(len(column) != len(TABLE_SIZES) for column in columns):
        raise RulesError(flaws.NotOneOrSeven())
    rules.check_ranges()
    for ranks in (list(rules.wild_ranks), [rank for rank, _ in rules.points.ranks]):
        if ranks != [rank for rank in RANKS if rank in ranks]:
            raise RulesError(flaws.RanksOutOfOrder())
    _check_keys_together(rules)
    game_of(rules).check()
    if not table_sizes(rules):
        check_table(rules, TABLE_SIZES[0])


def check_table(rules: Rules, players: int) -> None:
    """Refuse rules that this many players can't play."""
    if players not in TABLE_SIZES:
        raise RulesError(flaws.NoSuchTableSize(players))
    check_seats(rules, players)
    for number in range(1, len(rules.terms.deals) + 1):
        setup = rules.column(players, number)
        if not setup.serves(players):
            raise RulesError(flaws.DeckTooSmall(players, setup))
        game_of(rules).check_deck(number, setup, players)


def check_seats(rules: Rules, players: int) -> None:
    if players > (most := rules.terms.most_players):
        raise RulesError(flaws.TooManyForTheGame(rules.name, most, players))


def table_sizes(rules: Rules) -> list[int]:
    """Return the numbers of players that these rules can seat."""
    sizes = []
    for players in TABLE_SIZES:
        with suppress(RulesError):
            check_table(rules, players)
            sizes.append(players)
    return sizes


def _check_keys_together(rules: Rules) -> None:
    game, with_meaning = game_of(rules), meaningful(rules)
    # A preset of version 2 or before let an idle key of version 1 have any value, and its logs must
    # still verify.
    is_lenient = game.presets[rules.based_on].since < 3
    for key, rule in declared(type(rules)).items():
        value = getattr(rules, key)
        is_checked = rule.since > 1 or rule.strict or not is_lenient
        if is_checked and key not in with_meaning and value != game.settled.get(key, rule.default):
            raise RulesError(flaws.StrayKey(key, rules.based_on))
        if value in game.unused_values.get(key, ()):
            others = with_meaning[key].choices
            raise RulesError(flaws.StrayValue(key, value, rules.based_on, others))
    if rules.swap_from == "nowhere" and "swap_when" in rules.changed():
        raise RulesError(flaws.SwapsTimedButForbidden(rules.swap_when))
