"""A bot's thought, which ends in a legal move even if the bot is at fault."""

from collections.abc import Callable, Iterator

from p2p_rummy.peer.effects import Think, Thought
from p2p_rummy.rules.moves import Allow, Discard, Draw, Move, Pass, Take
from p2p_rummy.rules.view import View


def think_safely(think: Think, on_bug: Callable[[Exception], None]) -> Thought:
    """Ask the bot, then `steady`, and at last make the plainest move that the rules allow."""
    for level in dict.fromkeys([think.level, "steady"]):
        try:
            move = think._replace(level=level).run().move
            think.view.after(move)
        except Exception as error:
            on_bug(error)
        else:
            return Thought(think, move)
    return Thought(think, next(filter(think.view.allows, _plainest_first(think.view))))


def _plainest_first(view: View) -> Iterator[Move]:
    yield from (Draw(), Pass(), Allow(), Take())
    yield from map(Discard, view.throwable)
    yield from view.offers
    yield from (moves[0] for moves in view.lays if moves)
