"""The commands that play, arrange and show cards."""

import re
from collections.abc import Callable

from p2p_rummy.bots.advice import advise
from p2p_rummy.bots.coach.claims.turn import in_words
from p2p_rummy.errors import RummyError
from p2p_rummy.player import pages
from p2p_rummy.player.blunders import way_out
from p2p_rummy.player.commands.declaration import Command, has_cards, in_phase
from p2p_rummy.player.player import Player
from p2p_rummy.player.progress import hand_title
from p2p_rummy.player.spoken import SUIT_NAMES, as_letters
from p2p_rummy.rules.cards import parse_cards
from p2p_rummy.rules.catalogue import CALLS
from p2p_rummy.rules.moves import SHARED_MOVES
from p2p_rummy.words.games import OwnMoveHelp
from p2p_rummy.words.lines import joined, line

_ORDERS = ("suit", "rank", "auto")
_MOVING = re.compile(r"(\S+) .*?([0-9]{1,3})(?: from ([0-9]{1,3}))?", re.I)


def _move(command: Command) -> None:
    command(lambda player, rest: player.play(command.word, as_letters(rest, player.own_view())))


_START, _PLAY = in_phase("draw", "decide"), in_phase("play")


def _may_answer(player: Player) -> bool:
    return player.turn.may_answer


def _is_offered(verb: str) -> Callable[[Player], bool]:
    def when(player: Player) -> bool:
        view = player.turn.view
        return bool(view and player.turn.asked and any(move.verb == verb for move in view.offers))

    return when


# The formatter would give each argument a line of its own.
# fmt: off
_move(Command("draw", "d: draw from the stock", ["d", "stock", "deck"], when=_START))
_move(Command("take", "t: take the top discard", ["t", "pick up", "pickup", "pick", "grab"],
              answers=True, when=in_phase("upcard", "draw", "decide")))
_move(Command("down", "lay melds: down KC KH KS, 3-6C. On its own it finds them for you",
              ["meld", "go down", "lay down", "lay"], when=_PLAY))
_move(Command("add", "lay off: add 8H 9H to 2. Leave out the meld if only one fits",
              ["lay off", "layoff"], when=_PLAY))
_move(Command("swap", "put a card in for its wild: swap 4D in 3", ["exchange"], when=_PLAY))
_move(Command("slide", "put a card in, and move its wild to an end: slide 4D in 3 high",
              when=_PLAY))
_move(Command("discard", "x JS: end your turn", ["x", "throw", "drop"], when=_PLAY))
_move(Command("mayi", "y: ask for the discard out of turn", ["may i", "buy"], answers=True,
              when=_may_answer))
_move(Command("pass", "n: don't ask for it", answers=True,
              when=lambda p: _may_answer(p) or _is_offered("pass")(p)))
_move(Command("allow", "let the asker have the discard", answers=True, when=in_phase("decide")))
# fmt: on
for _word, _own in CALLS.items():
    if _own not in SHARED_MOVES:
        _move(
            Command(
                _word, OwnMoveHelp(_word) if _word == _own.verb else "", when=_is_offered(_word)
            )
        )


@Command(
    "goout",
    "lay all your cards, and discard the last",
    ["go out"],
    when=lambda p: _PLAY(p) and way_out(p.own_view()),
)
def _go_out(player: Player, _: str) -> None:
    view = player.own_view()
    if view.phase != "play" or not (moves := way_out(view)):
        raise RummyError("You have no way to go out just now.")
    for move in moves:
        player.make(move)


@Command("undo", "take back what you last laid in this turn", ["u"], when=lambda p: p.turn.staged)
def _undo(player: Player, _: str) -> None:
    player.undo()


@Command(
    "hint",
    "what a good player would do, and why",
    ["h"],
    when=lambda p: p.turn.asked and p.turn.view,
)
def _hint(player: Player, _: str) -> None:
    view = player.own_view()
    if not player.turn.asked or not (state := player.snapshot.state):
        raise RummyError("Hints come when it is your move.")
    move, reason = advise(view, state.name)
    player.suggest(move)
    player.dialogue.tell(line("Hint: ", in_words(move), ", because ", reason, "."))


@Command(
    "sort",
    "sort suit, sort rank, or sort auto to group by melds",
    completions=_ORDERS,
    when=has_cards,
)
def _sort(player: Player, rest: str) -> None:
    view, by = player.own_view(), rest.lower().removeprefix("by ").replace("melds", "auto")
    if by in _ORDERS:
        player.preferences.change(sort=by)
        player.hand.sort(player.preferred_order, view)
    elif by:
        raise RummyError("Type 'sort suit' or 'sort rank', or 'sort auto' to group by melds.")
    else:
        player.hand.sort_again(view)
    player.dialogue.tell(f"Sorted by {player.hand.sorted_by}.")


@Command("move", "arrange your hand: move 9H 3 makes it the third card", when=has_cards)
def _arrange(player: Player, rest: str) -> None:
    hand, asked = player.hand, _MOVING.fullmatch(as_letters(rest, player.own_view()))
    cards = parse_cards(asked[1]) if asked else ()
    if not asked or len(cards) != 1 or cards[0] not in hand.cards:
        raise RummyError("Name one of your cards and its new place, like this: move 9H 3")
    source = int(asked[3]) - 1 if asked[3] else hand.place_of(cards[0])
    if source < 0 or hand.cards[source : source + 1] != [cards[0]]:
        raise RummyError(cards[0], f" is not at place {source + 1} of your hand.")
    if hand.move(source, int(asked[2]) - 1):
        player.dialogue.tell(line("Moved ", cards[0], "."))
    else:
        player.dialogue.tell(line(cards[0], " stays where it is."))


@Command("hand", "your cards", ["cards"], when=has_cards)
def _hand(player: Player, _: str) -> None:
    title = hand_title(player.own_view())
    player.dialogue.show([pages.cards_line(player.hand.cards), title])


def _suit(suit: str, word: str) -> None:
    @Command(
        word, "your cards of that suit, and so for the other three" * (suit == "H"), when=has_cards
    )
    def tell(player: Player, _: str) -> None:
        player.own_view()
        held = [card for card in player.hand.cards if card.suit == suit]
        player.dialogue.tell(line(f"Your {word}: ", joined(held) or "none", "."))


for _letter, _name in SUIT_NAMES.items():
    _suit(_letter, _name)


@Command("turn", "whose turn it is, and the top discard", ["who"], when=lambda p: p.position)
def _turn(player: Player, _: str) -> None:
    if not (state := player.snapshot.state) or not (position := player.position):
        raise RummyError("No deal is being played just now.")
    player.dialogue.tell(pages.turn_line(state.charter, position, player.snapshot.seat))


@Command("pile", "the discards that can be taken", ["discards"], when=lambda p: p.position)
def _pile(player: Player, _: str) -> None:
    if not (position := player.position):
        raise RummyError("No deal is being played just now.")
    player.dialogue.show([pages.pile_line(position)])


@Command("table", "all the melds, and who took which discard", ["melds"], when=lambda p: p.position)
def _table(player: Player, _: str) -> None:
    state = player.snapshot.state
    if not state or not (position := player.position or state.last_hand):
        raise RummyError("No cards have been dealt yet.")
    held = [pages.cards_line(player.hand.cards)] if player.turn.view else []
    player.dialogue.show(pages.table_page(state, position, player.snapshot.seat) + held)
