"""Places in a ranking."""

from p2p_rummy.words.messages import Message, say_as

_PLACES = (
    say_as("a place in the game", "1st"),
    say_as("a place in the game", "2nd"),
    say_as("a place in the game", "3rd"),
    say_as("a place in the game", "4th"),
    say_as("a place in the game", "5th"),
    say_as("a place in the game", "6th"),
    say_as("a place in the game", "7th"),
    say_as("a place in the game", "8th"),
)


def nth(place: int) -> Message:
    return _PLACES[place - 1]
